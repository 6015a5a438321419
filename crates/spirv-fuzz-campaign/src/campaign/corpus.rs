//! The originals and donors of a campaign.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::ShaderFiles;
use spirv_fuzz_passes::Donor;
use spirv_fuzz_targets::{compile_source, source_extensions, source_stage};
use spirv_ir::Module;
use spirv_smith::{Features, Smith};

use crate::original::{MOST_SETS, Original};
use crate::{Campaign, Error};

const GENERATED_DONORS: u64 = 16;
const DONOR_SIZE: usize = 200;

/// One shader of the corpus.
pub(super) struct Given {
    pub files: ShaderFiles,
    originals: OnceLock<Vec<Arc<Original>>>,
}

impl Given {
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
pub(super) fn load_sources(settings: &Campaign) -> Result<(Vec<Given>, Vec<FileError>), Error> {
    let mut sources = Vec::new();
    let mut unreadable = Vec::new();
    for named in &settings.shaders {
        for path in shaders_at(named, &settings.out)? {
            match read_shader(&path, settings.inputs.as_deref()) {
                Ok(files) => sources.push(Given { files, originals: OnceLock::new() }),
                Err(error) if named.is_dir() && error.path == path => unreadable.push(error),
                Err(error) => return Err(error.into()),
            }
        }
    }
    if sources.is_empty() && !(settings.generates && settings.shaders.is_empty()) {
        let places: Vec<String> =
            settings.shaders.iter().map(|path| path.display().to_string()).collect();
        let advice = "name .spv files, or sources such as a.frag and a.frag.hlsl for glslangValidator to compile";
        let cause =
            unreadable.first().map_or(advice.to_owned(), |error| format!("skipped {error}"));
        return Err(Error::Other(format!(
            "{}: there is no usable SPIR-V module: {cause}",
            places.join(", ")
        )));
    }
    Ok((sources, unreadable))
}

fn read_shader(path: &Path, inputs: Option<&Path>) -> Result<ShaderFiles, FileError> {
    match source_stage(path) {
        Some(_) => ShaderFiles::beside(path, compile_source(path)?, inputs),
        None => ShaderFiles::read(path, inputs),
    }
}

/// The source files in a folder that have no module beside them, as `a.spv` or `a.frag.spv`.
fn uncompiled_sources(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = spirv_fuzz_io::files_in(folder, &source_extensions())?;
    let has_module = |path: &Path| {
        [path.with_extension("spv"), path.with_added_extension("spv")]
            .iter()
            .any(|module| module.exists())
    };
    paths.retain(|path| source_stage(path).is_some() && !has_module(path));
    Ok(paths)
}

/// A file, or the shaders in a folder other than those that the campaign in `out` wrote.
fn shaders_at(named: &Path, out: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !named.is_dir() {
        // What a shell gives for `<(command)` has a writer already.
        if !named.starts_with("/dev") {
            spirv_fuzz_io::require_plain_file(named)?;
        }
        return Ok(vec![named.to_owned()]);
    }
    let mut paths = spirv_fuzz_io::files_in(named, &["spv", "spvasm"])?;
    paths.extend(uncompiled_sources(named)?);
    if let Ok(out) = out.canonicalize() {
        paths.retain(|path| {
            !path.canonicalize().is_ok_and(|path| crate::folder::holds(&out, &path))
        });
    }
    Ok(paths)
}

pub(super) fn load_donors(
    settings: &Campaign,
    sources: &[Given],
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
