//! Settings as a struct, so that a misspelt name fails to compile.

use crate::setting::Setting;
use crate::setting_values::SettingValues;

/// A struct with a field for each setting. [`settings!`](crate::settings) implements it.
pub trait TypedSettings {
    /// In the order of the fields, which is the order of the controls.
    fn declarations() -> Vec<Setting>;
    /// `values` must have been parsed against these declarations, and may hold others too.
    fn from_values(values: &SettingValues) -> Self;
    fn to_values(&self) -> SettingValues;
}

/// Declares a struct that implements [`TypedSettings`].
///
/// ```text
/// settings! {
///     pub struct Settings {
///         true_score: f64 = Setting::number("True score", Range::real(0.0, 1.0, 0.01), "0.7"),
///         noise_model: NoiseModel = Setting::choice("Noise model"),
///         follow: Option<usize> = Setting::number("Follow row", Range::whole(1, 5000), ""),
///     }
/// }
/// ```
///
/// A setting's public name is its field's name in kebab case. It is also an associated constant:
/// `Settings::true_score` is `"true-score"`. Each field's type is a [`SettingType`](crate::SettingType).
#[macro_export]
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $type:ty = $setting:expr),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone)]
        $visibility struct $name {
            $($(#[$field_meta])* pub $field: $type),+
        }

        #[allow(non_upper_case_globals)]
        impl $name {
            $(pub const $field: &'static str =
                $crate::const_str::replace!(stringify!($field), "_", "-");)+
        }

        impl $crate::TypedSettings for $name {
            fn declarations() -> Vec<$crate::Setting> {
                vec![$($setting.for_field::<$type>(Self::$field)),+]
            }

            fn from_values(values: &$crate::SettingValues) -> Self {
                Self { $($field: values.field(Self::$field)),+ }
            }

            fn to_values(&self) -> $crate::SettingValues {
                let words = [$($crate::SettingType::to_words(&self.$field)),+];
                <Self as $crate::TypedSettings>::declarations().into_iter().zip(words).collect()
            }
        }
    };
}
