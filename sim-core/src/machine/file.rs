//! Reads machine files, in which every figure carries a grade and a source.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::Machine;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Documented,
    Measured,
    Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// The figure's place in the file, such as `caches.1.latency`.
    pub field: String,
    pub grade: Grade,
    pub source: String,
    pub note: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sourced {
    value: Value,
    grade: Grade,
    source: String,
    note: Option<String>,
}

pub(super) fn built_in() -> &'static [Machine] {
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/machines");
    static MACHINES: LazyLock<Vec<Machine>> = LazyLock::new(|| {
        let read = |file: &include_dir::File| parse(file.contents_utf8().unwrap_or_default());
        FILES.files().map(|file| read(file).expect("a valid built-in machine")).collect()
    });
    &MACHINES
}

fn parse(text: &str) -> Result<Machine, String> {
    let mut table: Table = toml::from_str(text).map_err(|error| error.to_string())?;
    let sources = table.remove("sources").ok_or("no [sources]")?;
    let mut root = Value::Table(table);
    let mut figures = Vec::new();
    take_figures(&mut root, "", &sources, &mut figures)?;
    let machine: Machine = root.try_into().map_err(|error| error.to_string())?;
    Ok(Machine { figures, ..machine })
}

/// Replaces each `{ value, grade, source }` by its value, and refuses a number that has no source.
fn take_figures(node: &mut Value, path: &str, sources: &Value, figures: &mut Vec<Figure>) -> Result<(), String> {
    let child = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match node {
        Value::Table(table) if table.contains_key("value") => {
            let Sourced { value, grade, source, note } =
                node.clone().try_into().map_err(|error| format!("{path}: {error}"))?;
            let source = sources.get(&source).and_then(Value::as_str).ok_or(format!("{path}: no source `{source}`"))?;
            if grade == Grade::Estimate && note.is_none() {
                return Err(format!("{path}: an estimate needs a note"));
            }
            figures.push(Figure { field: path.to_owned(), grade, source: source.to_owned(), note });
            *node = value;
            Ok(())
        }
        Value::Table(table) => {
            table.iter_mut().try_for_each(|(key, value)| take_figures(value, &child(key), sources, figures))
        }
        Value::Array(items) => (items.iter_mut().enumerate())
            .try_for_each(|(index, item)| take_figures(item, &child(&index.to_string()), sources, figures)),
        Value::Integer(_) | Value::Float(_) => Err(format!("{path}: a figure needs a grade and a source")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RDNA3: &str = include_str!("../../machines/rdna3.toml");

    #[test]
    fn a_figure_without_a_source_is_refused() {
        let bare = RDNA3.replace(r#"units = { value = 48, grade = "documented", source = "specs" }"#, "units = 48");
        assert_eq!(parse(&bare).unwrap_err(), "units: a figure needs a grade and a source");
    }

    #[test]
    fn grades_are_kept() {
        let machine = parse(RDNA3).unwrap();
        assert!(machine.is_estimate("dram.latency"));
        assert!(!machine.is_estimate("registers.vgprs"));
    }
}
