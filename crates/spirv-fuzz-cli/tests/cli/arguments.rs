//! The command lines of SPIRV-Tools, its refusals, and help.

use crate::folder::Folder;

#[test]
fn wrong_command_lines_are_refused_and_write_nothing() {
    let folder = Folder::new();
    let before = folder.list(".");
    let red = "The --force-render-red argument cannot be used with any other arguments except -o.";
    let donors = "The --donors argument is not compatible with --replay nor --shrink.";
    for (line, message) in [
        ("in.spv -o o.spv --nonsense", "Unrecognized argument: --nonsense"),
        ("in.spv -o o.spv -o p.spv", "-o is given twice"),
        ("in.spv -o", "a value is required"),
        ("--repeated-pass-strategy=x", "Unknown repeated pass strategy 'x'\nValid options are"),
        ("--fuzzing-target=x", "Unknown fuzzing target 'x'\nValid options are"),
        ("-o o.spv", "No input file specified"),
        ("in.spv", "-o required"),
        ("in.spv -o o.spv --force-render-red --replay=s", red),
        ("in.spv -o o.spv --force-render-red --shrink=s", red),
        ("in.spv -o o.spv --force-render-red --replay-validation", red),
        ("in.spv -o o.spv --replay-validation extra", "can only be used with one of the --replay"),
        ("in.spv -o o.spv extra", "Too many positional arguments specified"),
        ("in.spv -o o.spv --shrink=s --donors=d", "requires an interestingness function"),
        ("in.spv -o o.spv --replay=s --donors=d", donors),
        ("in.spv -o o.spv --shrink=s --donors=d true", donors),
        ("in.spv -o o.spv --shrink=s --replay=s true", "are mutually exclusive"),
        ("in.spv -o o --replay=s --count 2", "The --count argument is not compatible"),
        ("in.spv -o o.spv --seed=x", "it is not a number"),
        ("in.spv -o o --count 2 --jobs 0", "--jobs"),
        ("in.spv -o o --count 2 --jobs 18446744073709551615", "--jobs"),
        ("in.spv -o o.spv --max-transformations 18446744073709551615", "1000000"),
        ("in.spv -o o.transformations", "its sequence would go to the same file"),
        ("absent.spv -o o.spv", "absent.spv: cannot read it"),
        ("tmp -o o.spv", "tmp: cannot read it"),
        ("in.spv -o o.spv --facts absent", "absent: cannot read it"),
        ("in.spv -o o.spv --facts four.json", "four.json: Error reading facts data"),
        ("in.spv -o o.spv --donors=absent", "absent: cannot read it"),
        ("in.spv -o o.spv --replay=in.spv", "in.spv: Error reading transformations"),
        ("tiny.spv -o absent/o.spv --replay four.json", "cannot write it"),
        ("tiny.spv -o tmp --replay four.json", "tmp: cannot write it"),
    ] {
        folder.run(line).refused(message);
        assert_eq!(folder.list("."), before, "{line}");
    }
}

#[test]
fn every_spelling_that_spirv_tools_takes_gives_the_same_variant() {
    let folder = Folder::new();
    folder.write("none.txt", "");
    let fuzz = |line: &str| {
        folder.run(&format!("--max-transformations=20 --enable-all-passes -o o.spv {line}")).ok();
        folder.outputs("o")
    };
    let expected = fuzz("in.spv --seed=7");
    for line in [
        "in.spv --seed=7 --donors=none.txt",
        "--seed=1 --seed=7 -- in.spv",
        "in.spv --seed=+7th",
        "in.spv --seed=4294967303",
        "in.spv --seed=-4294967289",
        "in.spv --seed=7 --enable-all-passes=true",
        "in.spv --seed=7 --replay=absent --replay= --shrink= --donors=",
        "in.spv --seed=7 --repeated-pass-strategy=looped --fuzzing-target=spir-v",
        "in.spv --seed=7 --replay-range=3 --shrinker-step-limit=1 --shrinker-temp-file-prefix=p",
        "in.spv --seed=7 --before-hlsl-legalization --relax-block-layout --relax-logical-pointer",
        "in.spv --seed=7 --relax-struct-store --scalar-block-layout --skip-block-layout",
    ] {
        assert!(fuzz(line) == expected, "{line}");
    }
    for option in ["strategy=random", "strategy=simple"] {
        assert!(fuzz(&format!("in.spv --seed=7 --repeated-pass-{option}")) != expected);
    }
    fuzz("in.spv --seed=7 --fuzzing-target=wgsl");
}

#[test]
fn a_misspelling_gets_a_suggestion() {
    let folder = Folder::new();
    folder.write("kind.json", r#"{"transformation": [{"addTypeBolean": {}}]}"#);
    folder.write("field.json", r#"{"transformation": [{"addTypeBoolean": {"freshID": 9}}]}"#);
    folder.write("key.facts", r#"{"facts": []}"#);
    folder.write("key.toml", "version = 1\nsead = 3\n");
    for (line, advice) in [
        ("in.spv -o o.spv --donrs=d", "--donors"),
        ("in.spv -o o.spv --passes split_block", "did you mean 'split_blocks'?"),
        ("in.spv -o o.spv --skip-passes add_lods", "did you mean 'add_loads'?"),
        ("in.spv -o o.spv --replay kind.json", "column 36; did you mean 'addTypeBoolean'?"),
        ("in.spv -o o.spv --replay field.json", "did you mean 'freshId'?"),
        ("in.spv -o o.spv --facts key.facts", "did you mean 'fact'?"),
        ("in.spv -o o.spv --inputs key.toml", "seed"),
        ("shaw tiny.spv four.json", "did you mean 'show'?"),
        ("man shaw", "did you mean 'show'?"),
    ] {
        folder.run(line).refused(advice);
    }
}

#[test]
fn help_completions_and_man_pages_go_to_standard_output() {
    let folder = Folder::new();
    for (line, text) in [
        ("-h", "Examples:"),
        ("in.spv --help", "--shrinker-step-limit"),
        ("--version", env!("CARGO_PKG_VERSION")),
        ("--list-passes", "\nsplit_blocks\n"),
        ("completions bash", "--replay-range"),
        ("completions zsh", "--replay-range"),
        ("completions fish", "replay-range"),
        ("completions powershell", "--replay-range"),
        ("man", r"\-\-replay\-range"),
        ("man show", ".TH spirv-fuzz-show 1"),
    ] {
        let ran = folder.run(line).ok();
        assert!(ran.out.contains(text) && ran.err.is_empty(), "{line}: {ran:?}");
    }
    assert_eq!(folder.run("").says("Usage:").code, Some(1));
}
