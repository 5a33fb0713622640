//! Which tags a command shows.

use std::borrow::Cow;

use anyhow::{Context, Result};
use llvm_tags::{Class, Record, Value};

/// Each flag may be repeated. A tag must match one value of every flag that is given.
#[derive(Default, clap::Args)]
pub struct Filter {
    /// Only tags of this kind
    #[arg(long)]
    kind: Vec<String>,
    /// Only tags that hold this string, integer or symbol, or whose JSON is this
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    value: Vec<String>,
    /// Only in this function
    #[arg(long, value_name = "NAME")]
    function: Vec<String>,
    /// Only instructions of this class
    #[arg(long, value_delimiter = ',')]
    class: Vec<Class>,
}

pub struct Shown<'f> {
    pub kind: Cow<'f, str>,
    pub value: Value<'f>,
}

fn allows<T>(choices: &[T], matches: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(matches)
}

fn is_written_as(value: &Value, text: &str) -> bool {
    let as_json = |text| serde_json::from_str::<serde_json::Value>(text).ok();
    value.mentions(text)
        || (text.starts_with('[') && as_json(text) == serde_json::to_value(value).ok())
}

impl Filter {
    pub fn allows_function(&self, name: &str) -> bool {
        allows(&self.function, |wanted| wanted == name)
    }

    pub fn tags<'f>(&self, record: Record<'f>) -> Result<Vec<Shown<'f>>> {
        let mut shown = Vec::new();
        if !self.allows_function(record.function())
            || !allows(&self.class, |wanted| record.classes().any(|class| class == *wanted))
        {
            return Ok(shown);
        }
        for tag in record.tags().filter(|tag| allows(&self.kind, |kind| *kind == tag.kind())) {
            let place = || format!("the tag `{}` at {:#x}", tag.kind(), record.address());
            let value = tag.value().with_context(place)?;
            if allows(&self.value, |text| is_written_as(&value, text)) {
                shown.push(Shown { kind: tag.kind(), value });
            }
        }
        Ok(shown)
    }
}

impl std::fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.kind.escape_debug(), self.value)
    }
}
