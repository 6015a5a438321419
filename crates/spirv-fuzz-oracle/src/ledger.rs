//! Where the time of a thread goes. Nothing is decided by it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// What time is spent on. Each part leaves out the others that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The compilers and drivers under test, and a debugger around them.
    Target,
    /// `spirv-val`.
    Validator,
    /// Finding inputs, expected results and facts, and judging outputs.
    Interpreter,
    /// Making shaders and variants, with the runs that check a generated shader.
    Generator,
    /// Shrinking and reducing, with the runs that check a candidate.
    Reducer,
    /// All else.
    Other,
}

/// The time of each part.
pub type Spent = BTreeMap<Part, Duration>;

struct Ledger {
    /// What is being done, and since when.
    open: Option<(Part, Instant)>,
    spent: Spent,
}

thread_local! {
    static LEDGER: RefCell<Ledger> = const { RefCell::new(Ledger { open: None, spent: Spent::new() }) };
}

/// Gives the part that ends.
fn switch_to(next: Option<Part>) -> Option<Part> {
    LEDGER.with_borrow_mut(|ledger| {
        let now = Instant::now();
        let (part, since) = std::mem::replace(&mut ledger.open, next.map(|part| (part, now)))?;
        *ledger.spent.entry(part).or_default() += now - since;
        Some(part)
    })
}

/// Does some work on the account of a part.
pub fn spend<T>(part: Part, work: impl FnOnce() -> T) -> T {
    let outer = switch_to(Some(part));
    let result = work();
    switch_to(outer);
    result
}

/// What this thread has spent since the last call.
pub fn take() -> Spent {
    LEDGER.with_borrow_mut(|ledger| std::mem::take(&mut ledger.spent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_leaves_out_what_it_calls() {
        let pause = Duration::from_millis(20);
        let start = Instant::now();
        spend(Part::Reducer, || spend(Part::Target, || std::thread::sleep(pause)));
        let whole = start.elapsed();
        let spent = take();
        assert!(spent[&Part::Target] >= pause && spent[&Part::Reducer] <= whole - pause);
        assert!(take().is_empty());
    }
}
