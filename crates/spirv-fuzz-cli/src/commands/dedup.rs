//! `spirv-fuzz dedup`: which shrunk sequences probably show different bugs.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use spirv_fuzz_campaign::{deduplicate, telling_kinds};
use spirv_fuzz_proto::Kind;

use crate::console;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  spirv-fuzz dedup shrunk/")]
pub(crate) struct Args {
    /// Shrunk sequences, and folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Also list the sequences that are set aside
    #[arg(long)]
    all: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let files = self.files()?;
        let sets = files
            .iter()
            .map(|file| Ok(telling_kinds(&spirv_fuzz_io::read_sequence(file)?)))
            .collect::<Result<Vec<BTreeSet<Kind>>>>()?;
        let groups = deduplicate(&sets);
        for group in &groups {
            let kinds: Vec<&str> =
                sets[group.representative].iter().map(|kind| kind.name()).collect();
            let kinds = if kinds.is_empty() { "no steps".to_owned() } else { kinds.join(", ") };
            console::print(&format!("{}: {kinds}\n", files[group.representative].display()))?;
            for &other in group.set_aside.iter().filter(|_| self.all) {
                console::print(&format!("    {}\n", files[other].display()))?;
            }
        }
        eprintln!("{} of {} to look at", groups.len(), console::count(files.len(), "sequence"));
        Ok(ExitCode::SUCCESS)
    }

    /// The two forms of one sequence count once.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            let found = if path.is_dir() {
                spirv_fuzz_io::files_in(path, &["transformations", "transformations_json"])?
            } else {
                vec![path.clone()]
            };
            ensure!(
                !found.is_empty(),
                "{}: there is no .transformations file in it",
                path.display()
            );
            files.extend(found);
        }
        let mut seen = BTreeSet::new();
        files.retain(|file| {
            let [binary, json] = spirv_fuzz_io::sequence_paths(file);
            seen.insert(if *file == json { binary } else { file.clone() })
        });
        Ok(files)
    }
}
