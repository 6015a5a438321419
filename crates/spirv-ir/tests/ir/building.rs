//! The builder, and the edits that take whole parts away.

use spirv_ir::spirv::{Decoration, GlslStd450Op, Op, StorageClass};
use spirv_ir::{Builder, Id, Module};

use crate::{fixtures, id, shader};

fn check(module: &Module) {
    module.verify().unwrap_or_else(|error| panic!("{error}\n{module:?}"));
    module.verify_indexes().unwrap();
}

#[test]
fn declarations_are_found_again_unless_they_are_decorated() {
    let (mut module, names) = shader("", "OpReturn");
    let mut builder = Builder::new(&mut module);
    let int = builder.int_type(32, true);
    assert_eq!((int, builder.constant(int, 1)), (id(&names, "int"), id(&names, "one")));
    let plain = builder.array_type(int, 3);
    assert_eq!(builder.array_type(int, 3), plain);
    builder.decorate(plain, Decoration::ArrayStride, &[4]);
    assert_ne!(builder.array_type(int, 3), plain);
    let [short, unsigned] = [true, false].map(|signed| builder.int_type(16, signed));
    let [negative, large] = [short, unsigned].map(|ty| builder.constant(ty, u64::MAX));
    assert_eq!(
        [negative, large].map(|id| module.constant_words(id).unwrap()[0]),
        [u32::MAX, 0xFFFF]
    );
}

#[test]
fn result_types_are_inferred() {
    let (mut module, names) = shader("", "OpReturn");
    let end = module.terminator(module.block(id(&names, "entry")).unwrap());
    let mut builder = Builder::new(&mut module);
    builder.go_before(end);
    let column = builder.vector_type(id(&names, "float"), 3);
    let matrix_type = builder.matrix_type(column, 2);
    let matrix = builder.constant_of(matrix_type, &mut (0..));
    let transposed = builder.unary(Op::Transpose, matrix);
    let square = builder.binary(Op::MatrixTimesMatrix, matrix, transposed);
    let variable = builder.variable(StorageClass::Function, matrix_type, Some(matrix));
    let pointer = builder.access_chain(variable, &[id(&names, "one")]);
    let vector = builder.load(pointer);
    let row = builder.binary(Op::VectorTimesMatrix, vector, matrix);
    let outer = builder.binary(Op::OuterProduct, vector, row);
    let product = builder.binary(Op::MatrixTimesVector, square, vector);
    let is_less = builder.binary(Op::FOrdLessThan, product, vector);
    let chosen = builder.select(is_less, product, vector);
    let corner = builder.extract(outer, &[1, 2]);
    let changed = builder.insert(corner, chosen, &[0]);
    let absolute = builder.glsl(GlslStd450Op::FAbs, column, &[changed]);
    builder.store(pointer, absolute);
    builder.shuffle(absolute, row, &[4, 0]);
    builder.unary(Op::Any, is_less);
    check(&module);
}

#[test]
fn constructs_go_into_the_midst_of_a_loop_of_one_block() {
    let body =
        "OpBranch %header \n %header = OpLabel \n %count = OpPhi %int %one %entry %next %header
        %next = OpIAdd %int %count %one \n OpLoopMerge %merge %header None
        OpBranchConditional %true %merge %header \n %merge = OpLabel \n OpReturn";
    let (mut module, names) = shader("", body);
    let [count, one, next] = ["count", "one", "next"].map(|name| id(&names, name));
    let at = module.def(next).unwrap();
    let mut builder = Builder::new(&mut module);
    let last = builder.go_before(at).repeat_while(
        &[count],
        |builder, values| builder.binary(Op::SGreaterThan, values[0], one),
        |builder, values| {
            let less = |builder: &mut Builder<'_>| vec![builder.binary(Op::ISub, values[0], one)];
            builder.choose(id(&names, "true"), less, |_| vec![one])
        },
    );
    module.set_operand(at, 0, last[0].0);
    check(&module);
}

#[test]
fn ids_can_come_from_a_list() {
    let (mut module, _) = shader("", "OpReturn");
    let mut ids = [500, 400].map(Id).into_iter();
    let constant = Builder::with_ids(&mut module, || ids.next().unwrap()).uint(7);
    assert_eq!((module.type_of(constant), constant), (Some(Id(500)), Id(400)));
    check(&module);
}

#[test]
fn a_removed_function_leaves_nothing() {
    let (mut module, names) = shader("", "OpReturn");
    let before = module.to_words()[5..].to_vec();
    let mut builder = Builder::new(&mut module);
    let (function, _) = builder.function(id(&names, "void"), &[]);
    builder.statement(Op::Return, &[]);
    module.remove_function(function);
    check(&module);
    assert_eq!(module.to_words()[5..], before);
}

#[test]
fn renumbering_keeps_a_module_valid_and_is_done_once() {
    for (path, bytes) in fixtures() {
        let renumbered = Module::from_bytes(&bytes).unwrap().renumbered();
        renumbered.verify().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_eq!(renumbered.to_bytes().len(), bytes.len());
        assert_eq!(renumbered.renumbered().to_words(), renumbered.to_words());
    }
}
