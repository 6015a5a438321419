//! Where a crash happened, read from the frames that `gdb` prints.

/// Crashes that agree in this many innermost functions, or addresses, are taken for one bug.
const TELLING_FRAMES: usize = 2;
/// A symbol further out than this says little: a stripped library still names its entry points.
const NEAR: usize = 4;

/// What the frames of the language's runtime start with. They are the same for many crashes.
const RUNTIME_PREFIXES: [&str; 7] =
    ["__", "std::", "core::", "alloc::", "_Unwind", "_int_", "rust_"];
const RUNTIME_NAMES: [&str; 13] = [
    "abort",
    "raise",
    "kill",
    "gsignal",
    "pthread_kill",
    "malloc",
    "free",
    "realloc",
    "malloc_printerr",
    "memcpy",
    "memmove",
    "operator new",
    "operator delete",
];
/// What the name of a C++ closure ends with here.
const CLOSURE: &str = "::{lambda}";
const RUNTIME_LIBRARIES: [&str; 3] = ["/libc.so", "/libstdc++.so", "/libgcc_s.so"];

/// The frames of a crash, innermost first.
#[derive(Clone, Debug)]
pub struct Backtrace(Vec<Frame>);

#[derive(Clone, Debug)]
struct Frame {
    line: String,
    /// Without template arguments and parameters. `None` if there is no symbol.
    function: Option<String>,
}

impl Frame {
    /// Reads a line such as `#1  0x00007f12 in a::b<int>(c) const () from /lib/a.so`.
    fn parse(line: &str) -> Option<Frame> {
        let (number, rest) = line.strip_prefix('#')?.split_once(' ')?;
        number.parse::<u32>().ok()?;
        let rest = rest.trim_start();
        let call = if rest.starts_with("0x") { rest.split_once(" in ")?.1 } else { rest };
        let name = function_name(call);
        let is_known = !name.is_empty() && name != "??";
        Some(Frame { line: line.to_owned(), function: is_known.then_some(name) })
    }

    fn is_worker(&self) -> bool {
        let is_ours = |name: &str| name.starts_with("spirv_fuzz") || name.starts_with("ash::");
        self.function.as_deref().is_some_and(is_ours)
    }

    fn is_runtime(&self) -> bool {
        let has_runtime_name = self.function.as_deref().is_some_and(|name| {
            RUNTIME_NAMES.contains(&name)
                || RUNTIME_PREFIXES.iter().any(|start| name.starts_with(start))
        });
        has_runtime_name
            || self.line.contains("<signal handler called>")
            || RUNTIME_LIBRARIES.iter().any(|library| self.line.contains(library))
    }

    /// The closure that is inlined here, named after the function that it is written in. Only the
    /// template arguments of the runtime's wrapper tell of it.
    fn closure(&self) -> Option<String> {
        let line = self.line.replace("(anonymous namespace)::", "");
        let (before, _) = line.split_once("::{lambda(")?;
        let mut depth = 0;
        let (parameters, _) = before.char_indices().rev().find(|&(_, c)| {
            depth += i32::from(c == ')') - i32::from(c == '(');
            c == '(' && depth == 0
        })?;
        let owner = before[..parameters].rsplit([' ', '<']).next()?;
        Some(format!("{owner}{CLOSURE}"))
    }
}

/// The text before the parameters, without what stands in angle brackets and without a return type.
fn function_name(call: &str) -> String {
    let call = call.replace("(anonymous namespace)::", "");
    let mut name = String::new();
    let mut depth = 0_usize;
    for c in call.chars() {
        match c {
            '<' if !name.contains("operator") => depth += 1,
            '>' if depth > 0 => depth -= 1,
            '(' if depth == 0 => break,
            _ if depth == 0 => name.push(c),
            _ => {}
        }
    }
    let name = name.trim();
    let without_type = name.rsplit(' ').next().filter(|_| !name.contains("operator"));
    without_type.unwrap_or(name).to_owned()
}

impl Backtrace {
    /// The frames in a log of `gdb`, if it has any.
    pub fn parse(log: &str) -> Option<Backtrace> {
        let frames: Vec<Frame> = log.lines().filter_map(Frame::parse).collect();
        (!frames.is_empty()).then_some(Backtrace(frames))
    }

    /// The frames as they were printed.
    pub fn text(&self) -> String {
        self.0.iter().map(|frame| format!("{}\n", frame.line)).collect()
    }

    /// A driver is called by our worker, whose frames are the same for all of its crashes.
    fn own_frames(&self) -> impl Iterator<Item = &Frame> {
        self.0.iter().take_while(|frame| !frame.is_worker()).filter(|frame| !frame.is_runtime())
    }

    /// The program's functions that have a symbol, innermost first. There are none if the crash is
    /// far from any symbol.
    pub fn functions(&self) -> Vec<String> {
        if self.own_frames().take(NEAR).all(|frame| frame.function.is_none()) {
            return Vec::new();
        }
        let closure = self.0.iter().take_while(|frame| frame.is_runtime()).find_map(Frame::closure);
        let functions = self.own_frames().filter_map(|frame| frame.function.clone());
        closure.into_iter().chain(functions).collect()
    }

    /// Whether two lists of [`Self::functions`] show one crash.
    pub fn is_same_crash(a: &[String], b: &[String]) -> bool {
        // A finding of version 1 has no closure among its frames.
        let is_in_closure = |all: &[String]| all.first().is_some_and(|own| own.ends_with(CLOSURE));
        let have_closures = is_in_closure(a) && is_in_closure(b);
        let [a, b] = [a, b].map(|all| {
            let skipped = usize::from(is_in_closure(all) && !have_closures);
            all.iter().skip(skipped).take(TELLING_FRAMES).collect::<Vec<&String>>()
        });
        !a.is_empty() && a == b
    }

    /// A function with its class and without its namespaces, as a title has it.
    pub fn short_name(function: &str) -> &str {
        function.rmatch_indices("::").nth(1).map_or(function, |(at, _)| &function[at + 2..])
    }

    /// The innermost addresses in the program, for one that has no symbols. They tell crashes of
    /// one build apart, as `gdb` loads a program at the same address each time.
    pub fn addresses(&self) -> Option<String> {
        let places = self.own_frames().filter_map(|frame| frame.line.split_whitespace().nth(1));
        let places: Vec<&str> = places.take(TELLING_FRAMES).collect();
        (!places.is_empty()).then(|| places.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_lose_addresses_templates_and_the_runtime() {
        let log = "Program received signal SIGABRT\n\
            #0  __pthread_kill_implementation (threadid=...) at ./nptl/pthread_kill.c:44\n\
            #1  0x00007ffff7a5 in abort () from /lib/libc.so.6\n\
            #2  0x00007ffff7a6 in std::vector<int, std::allocator<int> >::at(unsigned long) ()\n\
            #3  0x00007ffff7c5 in spvtools::opt::Loop::IsLCSSA() const () from /lib/libopt.so\n\
            #4  0x00007ffff7c6 in bool a::(anonymous namespace)::Walk<b::c (*)(int)>(int) ()\n\
            #5  0x00007ffff7c7 in ?? ()\n\
            #6  wrap_opkill (p=...) at a.c:3\n";
        let functions = Backtrace::parse(log).unwrap().functions();
        assert_eq!(functions, ["spvtools::opt::Loop::IsLCSSA", "a::Walk", "wrap_opkill"]);
        assert_eq!(Backtrace::short_name(&functions[0]), "Loop::IsLCSSA");
    }

    #[test]
    fn an_inlined_closure_tells_crashes_apart_whoever_calls_it() {
        let crash = |rule: &str, caller: &str| {
            let log = format!(
                "#0  0x10 in std::_Function_handler<bool (a::B*), a::(anonymous namespace)::{rule}\
                 (std::function<int (int)>) const::{{lambda(a::B*)#1}}>::_M_invoke(a::B*&&) ()\n\
                 #1  0x20 in a::Fold(a::B*) ()\n\
                 #2  0x30 in a::{caller}() ()\n"
            );
            Backtrace::parse(&log).unwrap().functions()
        };
        let insert = crash("Insert", "Propagate");
        assert_eq!(insert, ["a::Insert::{lambda}", "a::Fold", "a::Propagate"]);
        assert!(Backtrace::is_same_crash(&insert, &crash("Insert", "Simplify")));
        assert!(!Backtrace::is_same_crash(&insert, &crash("Extract", "Propagate")));
        assert!(Backtrace::is_same_crash(&insert, &insert[1..]));
    }

    #[test]
    fn a_stripped_program_has_only_addresses() {
        let unknown: String = (0..5).map(|n| format!("#{n}  0x{n}0 in ?? ()\n")).collect();
        let backtrace =
            Backtrace::parse(&(unknown + "#5  0x50 in vkCreateComputePipelines ()")).unwrap();
        assert!(backtrace.functions().is_empty());
        assert_eq!(backtrace.addresses().unwrap(), "0x00 0x10");
    }

    #[test]
    fn the_worker_never_names_the_crash_of_a_stripped_driver() {
        let log = "#0  0x10 in ?? () from /lib/driver.so\n\
            #1  0x20 in spirv_fuzz_vulkan::driver::compile () from /bin/spirv-fuzz\n\
            #2  0x30 in main ()\n";
        let backtrace = Backtrace::parse(log).unwrap();
        assert!(backtrace.functions().is_empty());
        assert_eq!(backtrace.addresses().unwrap(), "0x10");
    }
}
