//! The Rust types that a field of a settings struct can have.

use crate::choice::Choice;

/// Converts between a field and the checked words of its setting.
pub trait SettingType: Sized {
    /// Whether the setting may be left unset.
    const OPTIONAL: bool = false;

    /// The words and labels on offer, if the type is or holds a [`Choice`].
    fn options() -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// `None` if the type does not suit the setting's declaration.
    fn from_words(words: &[String]) -> Option<Self>;

    fn to_words(&self) -> Vec<String>;
}

macro_rules! parsed_types {
    ($($type:ty),+) => {$(
        impl SettingType for $type {
            fn from_words(words: &[String]) -> Option<Self> {
                let [word] = words else { return None };
                word.parse().ok()
            }

            fn to_words(&self) -> Vec<String> {
                vec![self.to_string()]
            }
        }
    )+};
}

parsed_types!(f64, usize, u32, bool, String);

impl<C: Choice> SettingType for C {
    fn options() -> Vec<(&'static str, &'static str)> {
        C::all().into_iter().map(|choice| (choice.word(), choice.label())).collect()
    }

    fn from_words(words: &[String]) -> Option<Self> {
        C::all().into_iter().find(|choice| words == [choice.word()])
    }

    fn to_words(&self) -> Vec<String> {
        vec![self.word().into()]
    }
}

impl<T: SettingType> SettingType for Option<T> {
    const OPTIONAL: bool = true;

    fn options() -> Vec<(&'static str, &'static str)> {
        T::options()
    }

    fn from_words(words: &[String]) -> Option<Self> {
        if words.is_empty() { Some(None) } else { T::from_words(words).map(Some) }
    }

    fn to_words(&self) -> Vec<String> {
        self.iter().flat_map(T::to_words).collect()
    }
}

impl<T: SettingType> SettingType for Vec<T> {
    const OPTIONAL: bool = true;

    fn options() -> Vec<(&'static str, &'static str)> {
        T::options()
    }

    fn from_words(words: &[String]) -> Option<Self> {
        words.chunks(1).map(T::from_words).collect()
    }

    fn to_words(&self) -> Vec<String> {
        self.iter().flat_map(T::to_words).collect()
    }
}
