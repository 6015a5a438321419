//! Loops. Each has a counter whose trips were counted beforehand, so it ends whatever its body does.

use spirv_interp::evaluate;
use spirv_ir::Id;
use spirv_ir::spirv::{Op, StorageClass};

use super::{Exits, Flow};
use crate::shape::{Shape, Value};
use crate::writer::Writer;

/// How often one point of a shader may run in an invocation.
pub(super) const MOST_TRIPS: u32 = 24;
/// How many counters are drawn for one loop, as most end it at once or never.
const ATTEMPTS: u32 = 40;
const COMPARISONS: [Op; 10] = {
    use Op::*;
    [
        IEqual,
        INotEqual,
        ULessThan,
        ULessThanEqual,
        UGreaterThan,
        UGreaterThanEqual,
        SLessThan,
        SLessThanEqual,
        SGreaterThan,
        SGreaterThanEqual,
    ]
};

/// Where the counter is tested.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// The header is the whole loop.
    OneBlock,
    InHeader,
    AfterHeader,
    InLatch,
}

/// How a counter runs.
struct Count {
    shape: Shape,
    form: Form,
    /// One for all invocations, or one for each.
    starts: Vec<u64>,
    advance: Op,
    step: u64,
    end: u64,
    comparison: Op,
    is_end_first: bool,
    /// The loop goes on while the comparison is false.
    is_inverted: bool,
}

impl Count {
    fn goes_on(&self, counter: u64) -> Option<bool> {
        let operands = if self.is_end_first { [self.end, counter] } else { [counter, self.end] };
        let is_true = evaluate(self.comparison, [self.shape.width, 1], &operands)? == 1;
        Some(is_true != self.is_inverted)
    }

    fn next(&self, counter: u64) -> Option<u64> {
        evaluate(self.advance, [self.shape.width; 2], &[counter, self.step])
    }

    /// The values of the counter if nothing ends the loop, for as long as they are defined.
    fn values_from(&self, start: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(start), move |&counter| self.next(counter))
    }

    /// The most trips of any invocation, unless that is more than `most`.
    fn trips(&self, most: u32) -> Option<u32> {
        let mut longest: u32 = 0;
        for &start in &self.starts {
            longest = longest.max(self.trips_from(start, most)?);
        }
        Some(longest)
    }

    fn trips_from(&self, start: u64, most: u32) -> Option<u32> {
        let tests_last = matches!(self.form, Form::OneBlock | Form::InLatch);
        for (trips, counter) in (0..=most).zip(self.values_from(start)) {
            let is_tested = trips > 0 || !tests_last;
            if is_tested && self.goes_on(counter) == Some(false) {
                return Some(trips);
            }
        }
        None
    }
}

/// A counter in the code: a phi, or a variable as front ends have it.
struct Counter {
    count: Count,
    step: Id,
    end: Id,
    variable: Option<Id>,
    /// Its value in this trip.
    current: Id,
}

impl Writer<'_> {
    fn some_count(&mut self, most: u32) -> Option<Count> {
        let shape = if self.dice.chance(50) {
            self.dice.pick(&[Shape::INT, Shape::UINT])
        } else {
            self.some_int()
        };
        let advance = self.dice.pick(&[
            Op::IAdd,
            Op::IAdd,
            Op::IAdd,
            Op::IAdd,
            Op::ISub,
            Op::ISub,
            Op::IMul,
            Op::ShiftRightLogical,
            Op::ShiftLeftLogical,
        ]);
        let step = self.dice.pick(&[
            1,
            1,
            1,
            1,
            2,
            3,
            5,
            shape.ones(),
            shape.ones() - 1,
            shape.sign_bit() / 2 + 1,
        ]);
        let start = if self.dice.chance(50) {
            self.dice.below(4).into()
        } else {
            self.integer(shape).wrapping_sub(self.dice.below(3).into()) & shape.ones()
        };
        let mut count = Count {
            shape,
            form: self.dice.pick(&[
                Form::OneBlock,
                Form::InHeader,
                Form::InHeader,
                Form::AfterHeader,
                Form::AfterHeader,
                Form::InLatch,
            ]),
            starts: vec![start],
            advance,
            step,
            end: start,
            comparison: self.dice.pick(&COMPARISONS),
            is_end_first: self.dice.chance(20),
            is_inverted: self.dice.chance(25),
        };
        let trips = self.dice.pick(&[0, 1, 2, 2, 3, 3, 4, 5, 8, 17]).min(most);
        let values: Vec<u64> = count.values_from(start).take(trips as usize + 1).collect();
        count.end =
            values.last()?.wrapping_add(self.dice.pick(&[0, 0, 0, 1, u64::MAX])) & shape.ones();
        if self.dice.chance(25) {
            count.starts = (0..self.swarm.invocations).map(|_| self.dice.pick(&values)).collect();
        }
        // Most random comparisons end a loop at once, and few loops should.
        count.trips(most).filter(|&real| real + 1 >= trips)?;
        Some(count)
    }

    /// Compares a linear function of a counter with a number, which often holds for only the first or
    /// last trips. A compiler can work out for which, and peel or split the loop there.
    pub(super) fn counter_test(&mut self, counter: Id) -> Id {
        let mut term = counter;
        for _ in 0..self.dice.below(3) {
            let op = self.dice.pick(&[Op::IAdd, Op::ISub, Op::IMul]);
            let number = self.dice.between(1, 3);
            term = self.with_constant(op, term, number.into());
        }
        let comparison = self.dice.pick(&COMPARISONS);
        let number = self.dice.below(7);
        let bound = self.splat(self.shape_of(counter), number.into());
        let [first, second] = if self.dice.chance(75) { [term, bound] } else { [bound, term] };
        self.builder.binary(comparison, first, second)
    }

    /// A number that we know, as a constant or as an input.
    fn known(&mut self, shape: Shape, values: &[u64]) -> Id {
        match values {
            &[bits] if self.dice.chance(75) => self.splat(shape, bits),
            _ => {
                self.input(shape, &values.iter().map(|&bits| vec![bits]).collect::<Vec<Vec<u64>>>())
            }
        }
    }

    pub(crate) fn repetition(&mut self) -> Option<Flow> {
        let most = MOST_TRIPS / self.body.trips;
        (self.may_nest() && most >= 2).then_some(())?;
        let count = (0..ATTEMPTS).find_map(|_| self.some_count(most))?;
        let outer_trips = self.body.trips;
        self.body.trips *= count.trips(most)?.max(1);
        self.body.most_trips = self.body.most_trips.max(self.body.trips);
        let flow = self.write_loop(count);
        self.body.trips = outer_trips;
        Some(flow)
    }

    fn write_loop(&mut self, count: Count) -> Flow {
        let form = count.form;
        let is_converged =
            self.body.is_converged && count.starts.len() == 1 && self.dice.chance(50);
        let [header, merge] = [(); 2].map(|()| self.new_target());
        let (counter, phis) = self.start_loop(count, header);
        self.body.counters.push(counter.current);

        if form == Form::OneBlock || self.dice.chance(25) {
            self.straight_statements(is_converged);
        }
        let hint = self.hint();
        let merge_block = self.body.targets[merge].block;
        if form == Form::OneBlock {
            let next = self.advance(&counter, &phis);
            let condition = self.compare(&counter, next);
            self.builder.loop_merge(merge_block, self.body.targets[header].block, hint);
            self.test(&counter, condition, header, merge);
        } else {
            let [body, latch] = [(); 2].map(|()| self.new_target());
            let condition =
                (form == Form::InHeader).then(|| self.compare(&counter, counter.current));
            self.builder.loop_merge(merge_block, self.body.targets[latch].block, hint);
            self.leave_header(&counter, condition, body, merge);
            self.loop_body([body, latch, merge], is_converged);
            self.latch(&counter, &phis, [header, latch, merge], is_converged);
        }
        self.body.counters.pop();
        self.enter_merge(merge)
    }

    /// Enters the header, and gives the counter and the phi of each variable.
    fn start_loop(&mut self, count: Count, header: usize) -> (Counter, Vec<Id>) {
        let start = self.known(count.shape, &count.starts);
        let [step, end] = [count.step, count.end].map(|bits| self.known(count.shape, &[bits]));
        let ty = self.type_of(start);
        let variable =
            self.dice.chance(25).then(|| self.builder.variable(StorageClass::Function, ty, None));
        if let Some(variable) = variable {
            self.builder.store(variable, start);
        }

        let before = self.builder.block();
        let initial = self.body.variables.clone();
        let block = self.body.targets[header].block;
        self.builder.branch(block);
        self.enter(header);
        let phis: Vec<Id> = initial
            .into_iter()
            .map(|value| self.builder.phi(self.type_of(value), &[(value, before)]))
            .collect();
        let current = match variable {
            Some(variable) => self.builder.load(variable),
            None => self.builder.phi(ty, &[(start, before)]),
        };
        self.body.variables.clone_from(&phis);
        self.body.pool.extend(phis.iter().chain([&current]).map(|&id| Value::tame(id)));
        (Counter { count, step, end, variable, current }, phis)
    }

    fn straight_statements(&mut self, is_converged: bool) {
        self.body.is_straight = true;
        self.nested(Exits::default(), is_converged);
        self.body.is_straight = false;
    }

    fn compare(&mut self, counter: &Counter, value: Id) -> Id {
        let [first, second] =
            if counter.count.is_end_first { [counter.end, value] } else { [value, counter.end] };
        self.builder.binary(counter.count.comparison, first, second)
    }

    fn test(&mut self, counter: &Counter, condition: Id, stays: usize, leaves: usize) {
        let [if_true, if_false] =
            if counter.count.is_inverted { [leaves, stays] } else { [stays, leaves] };
        self.fork(condition, if_true, if_false);
    }

    fn leave_header(
        &mut self,
        counter: &Counter,
        condition: Option<Id>,
        body: usize,
        merge: usize,
    ) {
        match (condition, counter.count.form) {
            (Some(condition), _) => self.test(counter, condition, body, merge),
            (None, Form::AfterHeader) => {
                let tester = self.new_target();
                self.jump(tester);
                self.enter(tester);
                let condition = self.compare(counter, counter.current);
                self.test(counter, condition, body, merge);
            }
            _ => self.jump(body),
        }
    }

    /// Invocations stay together only in a loop that none leaves early.
    fn loop_body(&mut self, [body, latch, merge]: [usize; 3], is_converged: bool) {
        let exits = Exits {
            loop_merge: Some(merge),
            continue_target: Some(latch),
            may_leave_function: self.body.exits.may_leave_function,
            ..Exits::default()
        };
        self.enter(body);
        let flow = self.nested(if is_converged { Exits::default() } else { exits }, is_converged);
        if flow == Flow::GoesOn {
            self.jump(latch);
        }
    }

    fn latch(
        &mut self,
        counter: &Counter,
        phis: &[Id],
        [header, latch, merge]: [usize; 3],
        is_converged: bool,
    ) {
        let header_block = self.body.targets[header].block;
        let is_reached = self.enter(latch);
        if !is_reached {
            // The back edge must be there all the same, and each phi needs a value for it.
            let block = self.builder.block();
            let counter_phi = counter.variable.is_none().then_some(counter.current);
            for phi in phis.iter().copied().chain(counter_phi) {
                self.builder.add_to_phi(phi, phi, block);
            }
            return self.builder.branch(header_block);
        }
        if self.dice.chance(30) {
            self.nested(Exits::default(), is_converged);
        }
        let next = self.advance(counter, phis);
        if counter.count.form != Form::InLatch {
            return self.builder.branch(header_block);
        }
        let condition = self.compare(counter, next);
        self.test(counter, condition, header, merge);
    }

    /// Gives the header its values for the next trip, and gives the counter of that.
    fn advance(&mut self, counter: &Counter, phis: &[Id]) -> Id {
        let block = self.builder.block();
        let next = self.builder.binary(counter.count.advance, counter.current, counter.step);
        match counter.variable {
            Some(variable) => _ = self.builder.store(variable, next),
            None => self.builder.add_to_phi(counter.current, next, block),
        }
        for (&phi, value) in phis.iter().zip(self.body.variables.clone()) {
            self.builder.add_to_phi(phi, value, block);
        }
        self.offer(Value::tame(next)).id
    }
}
