//! Functions and calls.

use spirv_ir::spirv::{Decoration, ExecutionModel, Op, StorageClass};
use spirv_ir::{Function, Id};

use super::loops::MOST_TRIPS;
use super::{Body, Exits, Flow, PATH};
use crate::memory::{Place, Root};
use crate::shape::Value;
use crate::writer::Writer;

/// A function that later ones may call.
#[derive(Clone)]
pub(crate) struct Helper {
    id: Id,
    parameters: Vec<Id>,
    /// Its pointer parameters are decorated `Aliased`, so one variable may go to several.
    may_alias: bool,
    trips: u32,
    may_discard: bool,
    is_called: bool,
}

impl Writer<'_> {
    /// Starts a function that is to have about `size` instructions.
    fn start_function(
        &mut self,
        returns: Option<Id>,
        parameters: &[Id],
        size: usize,
    ) -> (Function, Vec<Id>) {
        let result = returns.unwrap_or_else(|| self.builder.void_type());
        let (function, parameters) = self.builder.function(result, parameters);
        // Declarations and decorations count too, and are about as many again.
        let limit = self.module().inst_count() + size * 3 / 2;
        let exits = Exits { may_leave_function: true, ..Exits::default() };
        self.body = Body { limit, returns, exits, trips: 1, most_trips: 1, ..Body::default() };
        self.body.invocation = self.invocation_number();
        self.offer(Value::tame(self.body.invocation));
        (function, parameters)
    }

    fn finish_function(&mut self) {
        self.body.variables = vec![self.builder.uint(1)];
        let mut ty = self.some_value_type();
        for _ in 0..self.dice.pick(&[0, 1, 2, 2, 3]) {
            let value = self.tame(ty, 1);
            self.body.variables.push(value);
            // Only two of one type can swap.
            if self.dice.chance(60) {
                ty = self.some_value_type();
            }
        }
        for _ in 0..self.dice.pick(&[0, 1, 2, 3]) {
            let ty = self.some_type();
            let variable = self.local_variable(ty);
            self.body.places.push(Place { root: Root::Whole(variable), ty, is_writable: true });
        }
        let most_statements = self.swarm.size as u32;
        if self.statements(most_statements) == Flow::GoesOn {
            self.observe_unused(0);
            self.return_from_function();
        }
    }

    pub(crate) fn write_helper(&mut self, size: usize) {
        let shared = self.some_type();
        let count = self.dice.below(4);
        let parameter = |_| match self.dice.below(3) {
            0 => self.builder.pointer_type(StorageClass::Function, shared),
            _ => self.some_value_type(),
        };
        let types: Vec<Id> = (0..count).map(parameter).collect();
        let returns = self.dice.chance(75).then(|| self.some_value_type());
        let (function, parameters) = self.start_function(returns, &types, size);
        let hint = self.hint();
        let declaration = self.module().function_inst(function);
        self.builder.module_mut().set_operand(declaration, 0, hint);

        let may_alias = self.dice.chance(50);
        for parameter in parameters {
            let class = self.module().value_pointer(parameter).map(|(class, _)| class);
            if class.is_some_and(|class| may_alias || class != StorageClass::Function) {
                self.builder.decorate(parameter, Decoration::Aliased, &[]);
            }
            match class {
                Some(StorageClass::Function) => self.body.places.push(Place {
                    root: Root::Whole(parameter),
                    ty: shared,
                    is_writable: true,
                }),
                _ => _ = self.offer(Value::tame(parameter)),
            }
        }
        self.finish_function();
        let Body { most_trips: trips, has_lost_invocations: may_discard, .. } = self.body;
        self.helpers.push(Helper {
            id: self.module().function_id(function),
            parameters: types,
            may_alias,
            trips,
            may_discard,
            is_called: false,
        });
    }

    pub(crate) fn write_main(&mut self, size: usize) -> Function {
        let (function, _) = self.start_function(None, &[], size);
        self.body.is_converged = true;
        self.start_stage();
        self.finish_function();
        function
    }

    pub(super) fn observe_variables(&mut self) {
        for (position, value) in self.body.variables.clone().into_iter().enumerate() {
            if position != PATH || !self.module().is_constant(value) {
                self.observe(value);
            }
        }
    }

    pub(super) fn return_from_function(&mut self) {
        let result = self.body.returns.map(|ty| self.tame(ty, 1));
        self.observe_variables();
        if self.body.nesting == 0 {
            let mut places = self.body.places.clone();
            if self.body.returns.is_none() {
                places.extend(&self.memory.places);
            }
            self.observe_places(&places);
        }
        match result {
            Some(value) => self.builder.statement(Op::ReturnValue, &[value.into()]),
            None => self.builder.statement(Op::Return, &[]),
        };
    }

    /// A helper that nothing has called yet goes first.
    pub(crate) fn call(&mut self) -> Option<()> {
        let trips = self.body.trips;
        let affordable = (0..self.helpers.len())
            .filter(|&position| trips * self.helpers[position].trips <= MOST_TRIPS);
        let position = affordable
            .clone()
            .rfind(|&position| !self.helpers[position].is_called)
            .or_else(|| self.dice.any(affordable))?;
        self.helpers[position].is_called = true;
        let helper = self.helpers[position].clone();

        let mut arguments: Vec<Id> = Vec::new();
        let mut temporaries: Vec<Place> = Vec::new();
        for &ty in &helper.parameters {
            let argument = match self.module().pointer(ty) {
                Some((StorageClass::Function, pointee)) => {
                    self.variable_argument(pointee, &helper, &arguments, &mut temporaries)
                }
                _ => self.tame(ty, 1),
            };
            arguments.push(argument);
        }
        let result = self.builder.call(helper.id, &arguments);
        if self.module().op_of(self.type_of(result)) != Some(Op::TypeVoid) {
            self.offer(Value::tame(result));
        }
        self.observe_places(&temporaries);
        self.body.most_trips = self.body.most_trips.max(trips * helper.trips);
        if helper.may_discard && self.swarm.stage == ExecutionModel::Fragment {
            self.body.has_lost_invocations = true;
            self.body.is_converged = false;
        }
        Some(())
    }

    /// One of this function's own variables: a parameter may alias others in ways that we do not know.
    fn variable_argument(
        &mut self,
        ty: Id,
        helper: &Helper,
        earlier: &[Id],
        temporaries: &mut Vec<Place>,
    ) -> Id {
        let module = self.builder.module();
        // An output is one of its places too.
        let is_local =
            |id: Id| module.op_of(id) == Some(Op::Variable) && module.defining_block(id).is_some();
        let variable = |place: &Place| match place.root {
            Root::Whole(id) if place.ty == ty && is_local(id) => Some(id),
            _ => None,
        };
        let own = self.body.places.iter().chain(temporaries.iter()).filter_map(variable);
        let chosen = self.dice.any(own.filter(|id| helper.may_alias || !earlier.contains(id)));
        chosen.unwrap_or_else(|| {
            let variable = self.builder.variable(StorageClass::Function, ty, None);
            let value = self.tame(ty, 1);
            self.builder.store(variable, value);
            temporaries.push(Place { root: Root::Whole(variable), ty, is_writable: true });
            variable
        })
    }
}
