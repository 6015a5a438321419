//! A working directory to run commands in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use spirv_fuzz_proto::Step;
use spirv_ir::Module;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_spirv-fuzz");

/// A fragment shader with numbered ids, for sequences that are written by hand.
pub(crate) const TINY: &str = r#"; Version: 1.0
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %1 "main" %2
OpExecutionMode %1 OriginUpperLeft
OpDecorate %2 Location 0
%3 = OpTypeVoid
%4 = OpTypeFunction %3
%5 = OpTypeFloat 32
%6 = OpTypeVector %5 4
%7 = OpTypePointer Output %6
%2 = OpVariable %7 Output
%8 = OpConstantNull %6
%1 = OpFunction %3 None %4
%9 = OpLabel
OpStore %2 %8
OpReturn
OpFunctionEnd
"#;

/// For [`TINY`]: a step that applies, one that does not, a hazard, and another that applies.
pub(crate) const FOUR_STEPS: &str = r#"{"transformation": [
  {"addTypeBoolean": {"freshId": 20}},
  {"addTypeBoolean": {"freshId": 1}},
  {"addTypePointer": {"freshId": 21, "storageClass": 5, "baseTypeId": 5}},
  {"addConstantBoolean": {"freshId": 22, "isTrue": true}}
]}
"#;

pub(crate) fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixture_path(name)).unwrap()
}

pub(crate) fn assembled(text: &str) -> Vec<u8> {
    Module::assemble(text).unwrap().to_bytes()
}

/// One of the current Khronos tools.
pub(crate) fn khronos_tool(name: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("SPIRV_TOOLS_BIN").unwrap_or_default());
    folder.join(name).to_str().unwrap().to_owned()
}

/// It starts with `in.spv` and its facts, `tiny.spv`, and `four.json`.
pub(crate) struct Folder(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub code: Option<i32>,
    pub bytes: Vec<u8>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let [out, err] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into());
        Ran { code: output.status.code(), bytes: output.stdout, out, err }
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn ok(self) -> Ran {
        self.exits(0)
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Ran {
        assert!(self.out.contains(text), "no '{text}' in: {}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Ran {
        assert!(self.err.contains(text), "no '{text}' in: {}", self.err);
        self
    }

    /// It exited with 1, with this in an error on standard error alone.
    #[track_caller]
    pub(crate) fn refused(self, text: &str) -> Ran {
        assert_eq!((self.code, &*self.out), (Some(1), ""), "{}", self.err);
        self.says("error: ").says(text)
    }
}

impl Folder {
    pub(crate) fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("in.spv", fixture("shaders/stencil_cutout-opt.spv"));
        folder.write("in.facts", fixture("shaders/stencil_cutout-opt.facts"));
        folder.write("tiny.spv", assembled(TINY));
        folder.write("four.json", FOUR_STEPS);
        fs::create_dir(folder.path("tmp")).unwrap();
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A shell writes it: a file that one thread has had open may be busy in another's child.
    #[cfg(unix)]
    pub(crate) fn script(&self, name: &str, body: &str) {
        let write = r#"printf '#!/bin/sh\n%s\n' "$2" > "$1" && chmod +x "$1""#;
        assert!(
            self.program("sh").args(["-c", write, "sh", name, body]).status().unwrap().success()
        );
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// A module that was written, which must be valid.
    pub(crate) fn module(&self, name: &str) -> Module {
        let module = Module::from_bytes(&self.read(name)).unwrap();
        module.verify().unwrap();
        module
    }

    pub(crate) fn steps(&self, stem: &str) -> Vec<Step> {
        spirv_fuzz_proto::decode_sequence(&self.read(&format!("{stem}.transformations"))).unwrap()
    }

    /// The module and both forms of its sequence.
    #[track_caller]
    pub(crate) fn outputs(&self, stem: &str) -> [Vec<u8>; 3] {
        ["spv", "transformations", "transformations_json"]
            .map(|extension| self.read(&format!("{stem}.{extension}")))
    }

    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A program that works here, with its temporary files in `tmp`.
    pub(crate) fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TMPDIR", self.path("tmp")).stdin(Stdio::null());
        command
    }

    pub(crate) fn command(&self, words: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(words.split_whitespace());
        command
    }

    pub(crate) fn run(&self, words: &str) -> Ran {
        self.run_with(words, &[])
    }

    /// `more` may hold spaces.
    pub(crate) fn run_with(&self, words: &str, more: &[&str]) -> Ran {
        self.command(words).args(more).output().unwrap().into()
    }

    pub(crate) fn run_on(&self, words: &str, stdin: &str) -> Ran {
        self.command(words)
            .stdin(fs::File::open(self.path(stdin)).unwrap())
            .output()
            .unwrap()
            .into()
    }
}
