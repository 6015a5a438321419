//! The kinds of transformation.

use crate::Step;

macro_rules! kinds {
    ($(($variant:ident, $message:ident, $name:literal))*) => {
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
        }

        impl Step {
            /// The kind of this step.
            pub fn kind(&self) -> Kind {
                match self {
                    $(Step::$variant(_) => Kind::$variant,)*
                }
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

impl Step {
    /// Whether any field of the step holds a number that `wanted` accepts. It is slow, and cannot
    /// tell an id from a literal.
    #[doc(hidden)]
    pub fn holds_number(&self, wanted: impl Fn(u32) -> bool) -> bool {
        use serde_json::Value;
        let message = crate::Transformation { transformation: Some(self.clone()) };
        let mut pending = vec![serde_json::to_value(message).unwrap_or_default()];
        while let Some(value) = pending.pop() {
            match value {
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.into_values()),
                _ if value.as_u64().is_some_and(|number| wanted(number as u32)) => return true,
                _ => {}
            }
        }
        false
    }
}
