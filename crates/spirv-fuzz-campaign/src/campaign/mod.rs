//! The start and the end of a campaign, and its threads.
//!
//! One coordinator owns the folder, the counts and the choice of what comes next. Workers get a
//! task each, and answer with events. They share nothing that changes.

mod context;
mod coordinator;
mod corpus;
mod counts;
mod follow_up;
mod generating;
mod messages;
mod reduction_budget;
mod restraint;
mod schedule;
mod settings;
mod shares;
mod steering;
mod tally;
mod worker;

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use crate::trial::Tester;
use crate::{Error, Summary};
use context::Context;
use coordinator::Coordinator;
use messages::{Event, Task};
pub use settings::{Campaign, Shard};
use worker::Worker;

/// How often progress is shown.
const TICK: Duration = Duration::from_millis(100);

impl Campaign {
    /// Runs the campaign. `progress` sees the summary several times a second. After
    /// [`handle_interrupts`](crate::handle_interrupts), Ctrl-C ends it early with its findings saved.
    ///
    /// # Errors
    ///
    /// If a setting cannot be used, every target rejects every shader, or the folder is in use or
    /// cannot be written. Findings up to then are kept, and are still new to the next run.
    pub fn run(&self, mut progress: impl FnMut(&Summary)) -> Result<Summary, Error> {
        let context = Context::new(self)?;
        let mut coordinator = Coordinator::new(&context)?;
        let (task_sender, tasks) = channel();
        let tasks = Mutex::new(tasks);
        let outcome = std::thread::scope(|scope| {
            let (event_sender, events) = channel();
            for _ in 0..self.jobs.get() {
                let worker = Worker {
                    context: &context,
                    tester: Tester::new(&context.clock)?,
                    events: event_sender.clone(),
                };
                let spawned =
                    std::thread::Builder::new().spawn_scoped(scope, || worker.serve(&tasks));
                spawned.map_err(|error| {
                    Error::Other(format!("cannot start {} threads: {error}", self.jobs))
                })?;
            }
            // The workers end when the sender of tasks is dropped.
            let outcome = self.coordinate(&mut coordinator, task_sender, &events, &mut progress);
            context.clock.stop();
            outcome
        });
        coordinator.finish(outcome)
    }

    fn coordinate(
        &self,
        coordinator: &mut Coordinator<'_>,
        tasks: Sender<Task>,
        events: &Receiver<Event>,
        progress: &mut impl FnMut(&Summary),
    ) -> Result<(), Error> {
        let mut busy = 0;
        let mut shown: Option<Instant> = None;
        loop {
            while busy < self.jobs.get()
                && let Some(task) = coordinator.next_task()?
            {
                tasks.send(task).expect("the receiver outlives the workers");
                busy += 1;
            }
            if busy == 0 || shown.is_none_or(|shown| shown.elapsed() >= TICK) {
                progress(coordinator.tick());
                shown = Some(Instant::now());
            }
            if busy == 0 {
                return Ok(());
            }
            if let Ok(event) = events.recv_timeout(TICK) {
                busy -= usize::from(matches!(event, Event::Done { .. }));
                coordinator.handle(event)?;
            }
        }
    }
}

/// The seed also picks the shader, so it is mixed before it picks anything else.
fn mixed(seed: u32) -> usize {
    (u64::from(seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize
}
