//! Stands in for kinds that are not written yet.

macro_rules! pending {
    ($($kind:ident)*) => {$(
        impl crate::transformation::Transformation for spirv_fuzz_proto::steps::$kind {
            type Plan = ();

            fn check(&self, _: &crate::State) -> Result<(), crate::Rejection> {
                Err("this kind is not implemented".into())
            }

            fn apply(&self, (): (), _: &mut crate::edit::Edit) {}
        }
    )*};
}
