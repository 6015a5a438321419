//! Output to descriptors, and to pipes whose reader has gone.

use std::fs::File;

use crate::folder::{Folder, Ran, TINY};

#[test]
fn a_closed_pipe_does_not_change_the_exit_code() {
    let folder = Folder::new();
    let ones = "%one = OpConstant %5 1\n%8 = OpConstantComposite %6 %one %one %one %one";
    folder.write("white.spvasm", TINY.replace("%8 = OpConstantNull %6", ones));
    for (line, code) in [
        ("show tiny.spv four.json", 0),
        ("tiny.spv -o o.spv --replay four.json -v", 0),
        ("absent.spv -o o.spv", 1),
        ("compare tiny.spv white.spvasm", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = folder.command(line);
        command.stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(code), "{line}");
    }
}

#[test]
fn a_descriptor_that_leads_to_a_file_gets_the_module_alone() {
    let folder = Folder::new();
    folder.run("tiny.spv -o clean.spv --replay four.json").ok();
    let mut command = folder.command("tiny.spv -o /dev/fd/1 --replay four.json");
    command.stdout(File::create(folder.path("tmp/o.spv")).unwrap());
    Ran::from(command.output().unwrap()).ok();
    assert_eq!(folder.list("tmp"), ["o.spv"]);
    assert_eq!(folder.read("tmp/o.spv"), folder.read("clean.spv"));
}
