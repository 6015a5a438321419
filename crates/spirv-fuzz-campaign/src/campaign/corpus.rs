//! The originals and donors of a campaign.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spirv_fuzz_io::FileError;
use spirv_fuzz_oracle::Shader;
use spirv_fuzz_passes::Donor;
use spirv_ir::Module;

use crate::case::Original;
use crate::{Campaign, Error};

/// The originals, and the files that are passed over. One bad file in a folder is; one that the user
/// named is an error.
pub(super) fn load_originals(
    settings: &Campaign,
) -> Result<(Vec<Arc<Original>>, Vec<FileError>), Error> {
    let mut originals = Vec::new();
    let mut unreadable = Vec::new();
    for named in &settings.shaders {
        for path in modules_at(named, &settings.out)? {
            match Shader::load(&path, settings.inputs.as_deref()) {
                Ok(shader) => originals.push(Arc::new(Original::new(shader))),
                Err(error) if named.is_dir() && error.path == path => unreadable.push(error),
                Err(error) => return Err(error.into()),
            }
        }
    }
    if originals.is_empty() {
        let places: Vec<String> =
            settings.shaders.iter().map(|path| path.display().to_string()).collect();
        let advice = "compile shaders to .spv files first, for example with glslangValidator -V";
        let cause =
            unreadable.first().map_or(advice.to_owned(), |error| format!("skipped {error}"));
        return Err(Error::Other(format!(
            "{}: there is no valid SPIR-V module: {cause}",
            places.join(", ")
        )));
    }
    Ok((originals, unreadable))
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
    originals: &[Arc<Original>],
) -> Result<Arc<[Donor]>, FileError> {
    let donor = |path: &Path, module: Module| {
        Donor::new(module).map_err(|error| FileError::new(path, error))
    };
    match &settings.donors {
        Some(paths) => {
            paths.iter().map(|path| donor(path, spirv_fuzz_io::read_module(path)?)).collect()
        }
        None => originals
            .iter()
            .map(|original| donor(&original.shader.path, original.shader.state.module().clone()))
            .collect(),
    }
}
