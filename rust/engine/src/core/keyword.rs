//! Closed sets of words, read the same way in files, options and moves.

use crate::{Fault, quoted};

/// An enum whose variants are written as words. Declare one with [`keywords!`](crate::keywords).
pub trait Keyword: Copy + 'static {
    /// What one of them is called in an error message.
    const NOUN: &'static str;
    /// Every variant, in the order declared.
    const ALL: &'static [Self];

    /// The written form.
    fn word(self) -> &'static str;

    /// Reads a word in any letter case, with any spaces around it.
    fn from_word(text: &str) -> Result<Self, Fault> {
        let text = text.trim();
        let found = Self::ALL.iter().find(|known| known.word().eq_ignore_ascii_case(text));
        found.copied().ok_or_else(|| {
            let words: Vec<_> = Self::ALL.iter().map(|known| known.word()).collect();
            format!("unknown {} {}: use one of {}", Self::NOUN, quoted(text), words.join(", "))
        })
    }
}

/// Declares a [`Keyword`] enum, with `Display`, serde and `index`.
#[macro_export]
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident($noun:literal) {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// The variant's place in the order declared.
            #[allow(dead_code, reason = "not every enum indexes an array")]
            pub const fn index(self) -> usize {
                self as usize
            }
        }

        impl $crate::core::keyword::Keyword for $name {
            const NOUN: &'static str = $noun;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::core::keyword::Keyword::word(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(input)?;
                $crate::core::keyword::Keyword::from_word(&text).map_err(serde::de::Error::custom)
            }
        }
    };
}
