//! A small file that several windows write. Each puts in only what it has changed itself.

use std::path::Path;

use miette::{IntoDiagnostic, Result, miette};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::platform::files::{folder_of, make_folder, read_text, write_whole};

/// Lists that both have changed are taken for sets.
fn merged(before: &Value, mine: Value, theirs: Value) -> Value {
    match (mine, theirs) {
        (mine, theirs) if mine == *before => theirs,
        (Value::Object(mine), Value::Object(mut theirs)) => {
            let field = |(name, value): (String, Value)| {
                let value = merged(&before[&name], value, theirs.remove(&name).unwrap_or_default());
                (name, value)
            };
            Value::Object(mine.into_iter().map(field).collect())
        }
        (Value::Array(mut mine), Value::Array(theirs)) => {
            let was_there = |item: &Value| before.as_array().is_some_and(|before| before.contains(item));
            mine.retain(|item| theirs.contains(item) || !was_there(item));
            let added: Vec<_> = theirs.into_iter().filter(|item| !mine.contains(item) && !was_there(item)).collect();
            Value::Array([mine, added].concat())
        }
        (mine, _) => mine,
    }
}

/// `before` is what this window last read or wrote.
pub fn update<T: Serialize + DeserializeOwned>(path: &Path, before: &T, mine: T) -> Result<()> {
    let unreadable = |cause: String| miette!("{} cannot be read: {cause}", path.display());
    let now = match read_text(path).map_err(|cause| unreadable(cause.to_string()))? {
        Some(text) => {
            let theirs: T =
                ron::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| unreadable(cause.to_string()))?;
            let [before, mine, theirs] =
                [before, &mine, &theirs].map(|each| serde_json::to_value(each).into_diagnostic());
            serde_json::from_value(merged(&before?, mine?, theirs?)).into_diagnostic()?
        }
        None => mine,
    };
    let text = ron::ser::to_string_pretty(&now, Default::default()).into_diagnostic()?;
    make_folder(folder_of(path))?;
    write_whole(path, |out| out.write_all(text.as_bytes()))
}
