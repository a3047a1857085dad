//! Numbers in configuration files, each with the range that makes sense for it.

use serde::{Deserialize, Deserializer};

/// A number from `LOW` to `HIGH` thousandths. NaN is in no range.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(transparent)]
pub(crate) struct Within<const LOW: i64, const HIGH: i64>(pub f32);

impl<'de, const LOW: i64, const HIGH: i64> Deserialize<'de> for Within<LOW, HIGH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f32::deserialize(deserializer)?;
        let (low, high) = (LOW as f32 / 1000.0, HIGH as f32 / 1000.0);
        if (low..=high).contains(&number) {
            Ok(Self(number))
        } else {
            let cause = format!("{number} is out of range: this must be from {low} to {high}");
            Err(serde::de::Error::custom(cause))
        }
    }
}

/// Declares a struct of `f32` fields, written `name: low, high;`, that checks them as it is read.
/// Those after `@retired` may be in a file, and mean nothing.
macro_rules! tunables {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $low:literal, $high:literal;)* $(@retired $($old:ident),*)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
        pub(crate) struct $name {
            $(pub $field: f32,)*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct $name {
                    $($field: $crate::files::Within<
                        { ($low * 1000.0_f64).round() as i64 },
                        { ($high * 1000.0_f64).round() as i64 },
                    >,)*
                    $($(#[serde(default)] #[allow(dead_code)] $old: f32,)*)?
                }
                let checked = $name::deserialize(from)?;
                Ok(Self { $($field: checked.$field.0,)* })
            }
        }
    };
}

pub(crate) use tunables;
