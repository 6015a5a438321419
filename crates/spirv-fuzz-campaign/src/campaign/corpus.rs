//! The originals and donors of a campaign.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::ShaderFiles;
use spirv_fuzz_passes::Donor;
use spirv_ir::Module;
use spirv_smith::{Features, Smith};

use crate::case::{MOST_SETS, Original};
use crate::{Campaign, Error};

const GENERATED_DONORS: u64 = 16;
const DONOR_SIZE: usize = 200;

/// One shader of the corpus.
pub(super) struct Source {
    pub files: ShaderFiles,
    originals: OnceLock<Vec<Arc<Original>>>,
}

impl Source {
    /// The shader on each of its sets of inputs, the best first. The search for them takes time, so
    /// it waits for the first use, and is left out if no target has a result.
    pub(super) fn originals(&self, has_results: bool) -> &[Arc<Original>] {
        let sets = if has_results { MOST_SETS } else { 0 };
        self.originals.get_or_init(|| Original::on_each(self.files.shaders(sets)))
    }

    /// The first of those, if they have been found.
    pub(super) fn first(&self) -> Option<&Arc<Original>> {
        self.originals.get()?.first()
    }
}

/// The shaders, and the files that are passed over. One bad file in a folder is; one that the user
/// named is an error.
pub(super) fn load_sources(settings: &Campaign) -> Result<(Vec<Source>, Vec<FileError>), Error> {
    let mut sources = Vec::new();
    let mut unreadable = Vec::new();
    for named in &settings.shaders {
        for path in modules_at(named, &settings.out)? {
            match ShaderFiles::read(&path, settings.inputs.as_deref()) {
                Ok(files) => sources.push(Source { files, originals: OnceLock::new() }),
                Err(error) if named.is_dir() && error.path == path => unreadable.push(error),
                Err(error) => return Err(error.into()),
            }
        }
    }
    if sources.is_empty() && !(settings.generates && settings.shaders.is_empty()) {
        let places: Vec<String> =
            settings.shaders.iter().map(|path| path.display().to_string()).collect();
        let advice = "compile shaders to .spv files first, for example with glslangValidator -V";
        let cause =
            unreadable.first().map_or(advice.to_owned(), |error| format!("skipped {error}"));
        return Err(Error::Other(format!(
            "{}: there is no usable SPIR-V module: {cause}",
            places.join(", ")
        )));
    }
    Ok((sources, unreadable))
}

/// A file, or the modules in a folder other than those that the campaign in `out` wrote.
fn modules_at(named: &Path, out: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !named.is_dir() {
        // What a shell gives for `<(command)` has a writer already.
        if !named.starts_with("/dev") {
            spirv_fuzz_io::require_plain_file(named)?;
        }
        return Ok(vec![named.to_owned()]);
    }
    let mut paths = spirv_fuzz_io::files_in(named, &["spv", "spvasm"])?;
    if let Ok(out) = out.canonicalize() {
        paths.retain(|path| {
            !path.canonicalize().is_ok_and(|path| crate::folder::holds(&out, &path))
        });
    }
    Ok(paths)
}

pub(super) fn load_donors(
    settings: &Campaign,
    sources: &[Source],
) -> Result<Arc<[Donor]>, FileError> {
    let donor = |path: &Path, module: Module| {
        Donor::new(module).map_err(|error| FileError::new(path, error))
    };
    match &settings.donors {
        Some(paths) => {
            paths.iter().map(|path| donor(path, spirv_fuzz_io::read_module(path)?)).collect()
        }
        None => {
            let given =
                sources.iter().map(|source| donor(&source.files.path, source.files.module.clone()));
            given.chain(generated_donors(settings).map(Ok)).collect()
        }
    }
}

/// They use no feature, so that any shader can take their functions.
fn generated_donors(settings: &Campaign) -> impl Iterator<Item = Donor> {
    let mut smith = Smith::default();
    smith.features = Features::empty();
    smith.size = DONOR_SIZE;
    let seeds = 0..if settings.generates { GENERATED_DONORS } else { 0 };
    seeds.filter_map(move |seed| Donor::new(smith.generate(seed).ok()?.module).ok())
}
