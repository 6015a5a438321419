//! The bugs that current tools have, each kept as a reduced module in `findings/`.

mod page;
mod recheck;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
pub(crate) use page::update_page;
pub(crate) use recheck::{Args, run};

/// What the comments at the head of a module say.
struct Listed {
    path: PathBuf,
    /// What goes wrong, in a sentence.
    what: String,
    /// The name of a preset's target, or of a driver.
    target: String,
    options: Vec<String>,
    /// As a report spells it.
    symptom: String,
}

impl Listed {
    fn read(path: &Path) -> Result<Listed> {
        let text = files::read_text(path)?;
        let head: Vec<&str> = text.lines().map_while(|line| line.strip_prefix("; ")).collect();
        let values = |key: &str| -> Vec<String> {
            let fields = head.iter().filter_map(|line| line.split_once(": "));
            fields.filter(|(name, _)| *name == key).map(|(_, value)| value.to_owned()).collect()
        };
        let value = |key: &str| {
            values(key).pop().with_context(|| format!("{} has no '; {key}:'", path.display()))
        };
        Ok(Listed {
            path: path.to_owned(),
            what: value("what")?,
            target: value("target")?,
            options: values("option"),
            symptom: value("symptom")?,
        })
    }

    /// Its folder, which is named after the tool.
    fn tool(&self) -> String {
        let folder = self.path.parent().and_then(Path::file_name);
        folder.unwrap_or_default().display().to_string()
    }

    fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().display().to_string()
    }

    fn is_wrong_result(&self) -> bool {
        self.symptom == "wrong result"
    }
}

fn all() -> Result<Vec<Listed>> {
    let paths = files::with_extension(&files::root().join("findings"), "spvasm")?;
    paths.iter().map(|path| Listed::read(path)).collect()
}
