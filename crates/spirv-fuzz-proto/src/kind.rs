//! The kinds of transformation.

use crate::Step;
use crate::ids::ListsIds;

/// The number of the first field of `Transformation` that is clear of those of SPIRV-Tools.
const FIRST_EXTENDED: u32 = 1001;

macro_rules! kinds {
    ($(($variant:ident, $message:ident, $name:literal, $number:literal))*) => {
        /// A kind of transformation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Kind {
            /// Every kind, in the order of the schema.
            pub const ALL: &'static [Kind] = &[$(Kind::$variant,)*];

            /// The name of the kind's field in the schema, such as `split_block`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Kind::$variant => $name,)*
                }
            }

            /// Whether it is one of those that SPIRV-Tools does not have.
            pub fn is_extended(self) -> bool {
                match self {
                    $(Kind::$variant => $number >= FIRST_EXTENDED,)*
                }
            }
        }

        impl Step {
            /// The kind of this step.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Step::$variant(_) => Kind::$variant,)*
                }
            }

            /// The numbers in those of its fields that hold ids, 0 among them. The operands of an
            /// instruction that it spells out all count.
            pub fn ids(&self) -> Vec<u32> {
                let mut all = Vec::new();
                match self {
                    $(Step::$variant(message) => message.list_ids(&mut all),)*
                }
                all
            }
        }

        /// The message of each kind, under the kind's short name.
        pub mod steps {
            $(pub use crate::$message as $variant;)*
        }

        $(impl From<crate::$message> for Step {
            fn from(message: crate::$message) -> Step {
                Step::$variant(message)
            }
        })*
    };
}

for_each_kind!(kinds);

impl Kind {
    /// The kind with this [`Kind::name`].
    pub fn named(name: &str) -> Option<Kind> {
        Kind::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
