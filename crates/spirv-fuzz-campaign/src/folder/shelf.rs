//! The subfolders that hold one folder for each failure.
//!
//! Such a folder is made under another name and then renamed, and it alone records its failure. So
//! a campaign that is killed at any moment leaves nothing half written.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use spirv_fuzz_io::FileError;

use crate::{Finding, records};

pub(crate) const RECORD: &str = "finding.json";
const UNFINISHED: &str = ".unfinished";

/// The names and contents of files.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// A failure that is ready to be stored.
pub(crate) struct Entry {
    pub record: Finding,
    pub files: Files,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Findings,
    /// Cases that a better one replaced. They are kept, as a user may have filed one already.
    Duplicates,
    Pending,
    Unconfirmed,
    OwnFailures,
}

impl Shelf {
    pub(crate) const ALL: [Shelf; 5] = [
        Shelf::Findings,
        Shelf::Duplicates,
        Shelf::Pending,
        Shelf::Unconfirmed,
        Shelf::OwnFailures,
    ];

    pub(crate) fn path(self, root: &Path) -> PathBuf {
        root.join(match self {
            Shelf::Findings => "findings",
            Shelf::Duplicates => "duplicates",
            Shelf::Pending => "pending",
            Shelf::Unconfirmed => "unconfirmed",
            Shelf::OwnFailures => "own-failures",
        })
    }

    /// The names of its folders, sorted.
    pub(super) fn names(self, root: &Path) -> Result<Vec<String>, FileError> {
        let folder = self.path(root);
        let name =
            |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
        let mut names: Vec<String> = match fs::read_dir(&folder)
            .and_then(|entries| entries.map(name).collect())
        {
            Ok(names) => names,
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(FileError::new(&folder, format!("cannot list it: {error}"))),
        };
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    pub(super) fn free_name(self, root: &Path, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| !self.path(root).join(name).exists()).expect("the names never end")
    }

    /// Stores an entry under the name in its record. One that is there goes to the duplicates.
    pub(super) fn store(self, root: &Path, entry: Entry) -> Result<Finding, FileError> {
        let Entry { record, mut files } = entry;
        files.push((RECORD.to_owned(), records::to_json(&record)));
        self.store_files(root, &record.name, &files).map(|()| record)
    }

    pub(super) fn store_files(
        self,
        root: &Path,
        name: &str,
        files: &Files,
    ) -> Result<(), FileError> {
        let unfinished = self.path(root).join(UNFINISHED);
        // There is one only if an earlier run was killed here.
        let _ = fs::remove_dir_all(&unfinished);
        make_folder(&unfinished)?;
        for (name, contents) in files {
            let path = unfinished.join(name);
            // A pending failure is soon removed, and there may be thousands.
            write(&path, contents, self != Shelf::Pending)
                .map_err(|error| FileError::new(&path, format!("cannot write it: {error}")))?;
        }
        self.retire(root, name)?;
        let place = self.path(root).join(name);
        fs::rename(&unfinished, &place).map_err(|error| FileError::new(&place, error))
    }

    /// Moves a folder to the duplicates. The user may have removed it since the campaign began.
    pub(super) fn retire(self, root: &Path, name: &str) -> Result<(), FileError> {
        let old = self.path(root).join(name);
        if !old.exists() {
            return Ok(());
        }
        make_folder(&Shelf::Duplicates.path(root))?;
        let place = Shelf::Duplicates.path(root).join(Shelf::Duplicates.free_name(root, name));
        fs::rename(old, &place).map_err(|error| FileError::new(&place, error))
    }

    /// The folder loses its name first, so that a kill leaves no part of it in sight.
    pub(super) fn remove(self, root: &Path, name: &str) -> Result<(), FileError> {
        let place = self.path(root).join(name);
        let doomed = self.path(root).join(UNFINISHED);
        let _ = fs::remove_dir_all(&doomed);
        match fs::rename(&place, &doomed).and_then(|()| fs::remove_dir_all(&doomed)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(FileError::new(&place, error)),
            _ => Ok(()),
        }
    }
}

fn write(path: &Path, contents: &[u8], must_last: bool) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    if path.extension().is_some_and(|extension| extension == "sh") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let mut file = options.write(true).create_new(true).open(path)?;
    io::Write::write_all(&mut file, contents)?;
    if must_last {
        // After a power cut, a folder could have its new name while its files are still empty. Some
        // file systems cannot sync, and a finding is better kept than lost.
        let _ = file.sync_all();
    }
    Ok(())
}

/// The files of a failure's folder, other than its record.
pub(super) fn read_files(folder: &Path) -> Result<Files, FileError> {
    let entries = fs::read_dir(folder).map_err(|error| FileError::new(folder, error))?;
    let paths =
        entries.flatten().filter(|entry| entry.path().is_file() && entry.file_name() != RECORD);
    let read = |entry: fs::DirEntry| {
        let contents =
            fs::read(entry.path()).map_err(|error| FileError::new(&entry.path(), error))?;
        Ok((entry.file_name().to_string_lossy().into_owned(), contents))
    };
    paths.map(read).collect()
}

pub(super) fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path)
        .map_err(|error| FileError::new(path, format!("cannot make the folder: {error}")))
}
