//! The originals and donors of a campaign.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use spirv_fuzz_io::{FileError, Validator};
use spirv_fuzz_passes::Donor;
use spirv_interp::interface::Outputs;
use spirv_ir::Module;

use crate::{Campaign, Error, Shader};

/// `Ok` if an original passes on a target, with the result if that is a driver; or why it is skipped.
pub(super) type Baseline = Result<Option<Outputs>, String>;

/// An original, with what is found out about it when it is first used.
pub(super) struct Original {
    pub shader: Shader,
    /// The rules that it passes, if there is a validator. `Err` if it passes none.
    pub validator: OnceLock<Result<Option<Validator>, String>>,
    /// One for each target.
    pub baselines: Vec<OnceLock<Baseline>>,
}

impl Original {
    /// It has been tried on every target, and passes on none.
    pub(super) fn is_useless(&self) -> bool {
        self.baselines.iter().all(|baseline| baseline.get().is_some_and(Result::is_err))
    }
}

/// One bad file in a folder is passed over with a note. One that the user named is an error.
pub(super) fn load_originals(settings: &Campaign) -> Result<(Vec<Original>, Vec<String>), Error> {
    let (mut originals, mut notes) = (Vec::new(), Vec::new());
    for named in &settings.shaders {
        for path in modules_at(named, &settings.out)? {
            match Shader::load(&path, settings.inputs.as_deref()) {
                Ok(shader) => originals.push(Original {
                    shader,
                    validator: OnceLock::new(),
                    baselines: settings.targets.iter().map(|_| OnceLock::new()).collect(),
                }),
                Err(error) if named.is_dir() && error.path == path => {
                    notes.push(format!("skipped {error}"))
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    if originals.is_empty() {
        let places: Vec<String> =
            settings.shaders.iter().map(|path| path.display().to_string()).collect();
        let advice = "compile shaders to .spv files first, for example with glslangValidator -V";
        let (places, cause) = (places.join(", "), notes.first().map_or(advice, String::as_str));
        return Err(Error::Other(format!("{places}: there is no valid SPIR-V module: {cause}")));
    }
    Ok((originals, notes))
}

/// A file, or the modules in a folder other than those that the campaign in `out` wrote.
fn modules_at(named: &Path, out: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !named.is_dir() {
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
    originals: &[Original],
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
            .map(|Original { shader, .. }| donor(&shader.path, shader.module().clone()))
            .collect(),
    }
}
