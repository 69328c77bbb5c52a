//! Options that are chosen by name.

use std::fmt;

/// A name that is none of an option's choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownChoice {
    given: String,
    suggestion: Option<&'static str>,
    choices: Vec<&'static str>,
}

impl UnknownChoice {
    /// The choice that was most likely meant, if any is close.
    pub fn suggestion(&self) -> Option<&'static str> {
        self.suggestion
    }
}

impl fmt::Display for UnknownChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not one of {}", self.given, self.choices.join(", "))?;
        self.suggestion.map_or(Ok(()), |name| write!(f, "; did you mean `{name}`?"))
    }
}

impl std::error::Error for UnknownChoice {}

/// The number of the choice that has this name or alias. Case, spaces and punctuation do not
/// matter, and `*` reads as `star`.
pub fn position(text: &str, choices: &[&[&'static str]]) -> Result<usize, UnknownChoice> {
    const CLOSE_ENOUGH: f64 = 0.6;
    let letters = |name: &str| {
        name.to_lowercase().replace('*', "star").replace(|c: char| !c.is_alphanumeric(), "")
    };
    let given = letters(text);
    let mut nearest = (0.0, 0);
    for (number, names) in choices.iter().enumerate() {
        for name in *names {
            let likeness = strsim::normalized_damerau_levenshtein(&given, &letters(name));
            nearest = if likeness > nearest.0 { (likeness, number) } else { nearest };
        }
    }
    match nearest {
        (1.0, number) => Ok(number),
        (likeness, number) => Err(UnknownChoice {
            given: text.to_owned(),
            suggestion: (likeness >= CLOSE_ENOUGH).then(|| choices[number][0]),
            choices: choices.iter().map(|names| names[0]).collect(),
        }),
    }
}

/// Defines an enum of choices from rows of `Variant = "name" | "alias", "description";`.
/// New rows go last, which keeps the numbers of the others.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    ($(#[$doc:meta])* pub enum $name:ident {
        $($variant:ident = $text:literal $(| $alias:literal)*, $description:literal;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            /// Whatever suits the puzzle.
            #[default]
            #[serde(rename = "auto")]
            Auto,
            $(#[doc = concat!($description, ".")] #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// Every choice.
            pub const ALL: &'static [Self] = &[Self::Auto, $(Self::$variant),*];
            #[doc(hidden)]
            pub const NAMES: &'static [&'static [&'static str]] = &[&["auto"], $(&[$text, $($alias),*]),*];

            /// The name of the choice on the command line.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize][0]
            }

            /// The other names that [`str::parse`] accepts for it.
            pub fn aliases(self) -> &'static [&'static str] {
                &Self::NAMES[self as usize][1..]
            }

            /// What it is, in one line.
            pub fn description(self) -> &'static str {
                ["Whatever suits the puzzle", $($description),*][self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::contracts::choice::UnknownChoice;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::contracts::choice::position(text, Self::NAMES).map(|at| Self::ALL[at])
            }
        }
    };
}
pub use choice;
