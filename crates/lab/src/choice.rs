//! Settings that take one of a fixed set of values.

/// The type of a setting with a fixed set of values. [`choices!`](crate::choices) implements it.
pub trait Choice: Copy {
    /// In the order in which the control lists them.
    fn all() -> Vec<Self>;
    /// The value as it is written in an attribute or a URL.
    fn word(self) -> &'static str;
    fn label(self) -> &'static str;
}

/// Declares an enum that implements [`Choice`], with each variant's word and label.
///
/// ```text
/// choices! {
///     pub enum NoiseModel {
///         Normal = ("normal", "Normal"),
///         Binomial = ("binomial", "Binomial"),
///     }
/// }
/// ```
///
/// To offer values of another crate's type, write `enum Name: Type` and follow each variant with
/// `=> value`. The method `value` then converts, and `of` converts back.
#[macro_export]
macro_rules! choices {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident = ($word:expr, $label:expr)),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            /// Unlike the trait's method, this one can be called in a preset.
            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl $crate::Choice for $name {
            fn all() -> Vec<Self> {
                vec![$(Self::$variant),+]
            }

            fn word(self) -> &'static str {
                Self::word(self)
            }

            fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label),+
                }
            }
        }
    };
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident: $target:ty {
            $($variant:ident = ($word:expr, $label:expr) => $value:expr),+ $(,)?
        }
    ) => {
        $crate::choices! {
            $(#[$meta])*
            $visibility enum $name { $($variant = ($word, $label)),+ }
        }

        #[allow(dead_code)]
        impl $name {
            pub fn value(self) -> $target {
                match self {
                    $(Self::$variant => $value),+
                }
            }

            pub fn of(value: $target) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|choice| choice.value() == value)
            }
        }
    };
}
