// @generated from proto/spirv_fuzz.proto by `cargo xtask codegen`. Do not edit.
impl serde::Serialize for AccessChainClampingInfo {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.access_chain_id != 0 {
            len += 1;
        }
        if !self.compare_and_select_ids.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.AccessChainClampingInfo", len)?;
        if self.access_chain_id != 0 {
            struct_ser.serialize_field("accessChainId", &self.access_chain_id)?;
        }
        if !self.compare_and_select_ids.is_empty() {
            struct_ser.serialize_field("compareAndSelectIds", &self.compare_and_select_ids)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for AccessChainClampingInfo {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "access_chain_id",
            "accessChainId",
            "compare_and_select_ids",
            "compareAndSelectIds",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            AccessChainId,
            CompareAndSelectIds,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "accessChainId" | "access_chain_id" => Ok(GeneratedField::AccessChainId),
                            "compareAndSelectIds" | "compare_and_select_ids" => Ok(GeneratedField::CompareAndSelectIds),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = AccessChainClampingInfo;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.AccessChainClampingInfo")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<AccessChainClampingInfo, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut access_chain_id__ = None;
                let mut compare_and_select_ids__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::AccessChainId => {
                            if access_chain_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("accessChainId"));
                            }
                            access_chain_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CompareAndSelectIds => {
                            if compare_and_select_ids__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compareAndSelectIds"));
                            }
                            compare_and_select_ids__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(AccessChainClampingInfo {
                    access_chain_id: access_chain_id__.unwrap_or_default(),
                    compare_and_select_ids: compare_and_select_ids__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.AccessChainClampingInfo", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for DataDescriptor {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.object != 0 {
            len += 1;
        }
        if !self.index.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.DataDescriptor", len)?;
        if self.object != 0 {
            struct_ser.serialize_field("object", &self.object)?;
        }
        if !self.index.is_empty() {
            struct_ser.serialize_field("index", &self.index)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for DataDescriptor {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "object",
            "index",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Object,
            Index,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "object" => Ok(GeneratedField::Object),
                            "index" => Ok(GeneratedField::Index),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = DataDescriptor;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.DataDescriptor")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<DataDescriptor, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut object__ = None;
                let mut index__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Object => {
                            if object__.is_some() {
                                return Err(serde::de::Error::duplicate_field("object"));
                            }
                            object__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Index => {
                            if index__.is_some() {
                                return Err(serde::de::Error::duplicate_field("index"));
                            }
                            index__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(DataDescriptor {
                    object: object__.unwrap_or_default(),
                    index: index__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.DataDescriptor", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for Fact {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fact.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.Fact", len)?;
        if let Some(v) = self.fact.as_ref() {
            match v {
                fact::Fact::ConstantUniformFact(v) => {
                    struct_ser.serialize_field("constantUniformFact", v)?;
                }
                fact::Fact::DataSynonymFact(v) => {
                    struct_ser.serialize_field("dataSynonymFact", v)?;
                }
                fact::Fact::BlockIsDeadFact(v) => {
                    struct_ser.serialize_field("blockIsDeadFact", v)?;
                }
                fact::Fact::FunctionIsLivesafeFact(v) => {
                    struct_ser.serialize_field("functionIsLivesafeFact", v)?;
                }
                fact::Fact::PointeeValueIsIrrelevantFact(v) => {
                    struct_ser.serialize_field("pointeeValueIsIrrelevantFact", v)?;
                }
                fact::Fact::IdEquationFact(v) => {
                    struct_ser.serialize_field("idEquationFact", v)?;
                }
                fact::Fact::IdIsIrrelevant(v) => {
                    struct_ser.serialize_field("idIsIrrelevant", v)?;
                }
            }
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for Fact {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "constant_uniform_fact",
            "constantUniformFact",
            "data_synonym_fact",
            "dataSynonymFact",
            "block_is_dead_fact",
            "blockIsDeadFact",
            "function_is_livesafe_fact",
            "functionIsLivesafeFact",
            "pointee_value_is_irrelevant_fact",
            "pointeeValueIsIrrelevantFact",
            "id_equation_fact",
            "idEquationFact",
            "id_is_irrelevant",
            "idIsIrrelevant",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ConstantUniformFact,
            DataSynonymFact,
            BlockIsDeadFact,
            FunctionIsLivesafeFact,
            PointeeValueIsIrrelevantFact,
            IdEquationFact,
            IdIsIrrelevant,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "constantUniformFact" | "constant_uniform_fact" => Ok(GeneratedField::ConstantUniformFact),
                            "dataSynonymFact" | "data_synonym_fact" => Ok(GeneratedField::DataSynonymFact),
                            "blockIsDeadFact" | "block_is_dead_fact" => Ok(GeneratedField::BlockIsDeadFact),
                            "functionIsLivesafeFact" | "function_is_livesafe_fact" => Ok(GeneratedField::FunctionIsLivesafeFact),
                            "pointeeValueIsIrrelevantFact" | "pointee_value_is_irrelevant_fact" => Ok(GeneratedField::PointeeValueIsIrrelevantFact),
                            "idEquationFact" | "id_equation_fact" => Ok(GeneratedField::IdEquationFact),
                            "idIsIrrelevant" | "id_is_irrelevant" => Ok(GeneratedField::IdIsIrrelevant),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = Fact;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.Fact")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<Fact, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fact__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ConstantUniformFact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constantUniformFact"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::ConstantUniformFact)
;
                        }
                        GeneratedField::DataSynonymFact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("dataSynonymFact"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::DataSynonymFact)
;
                        }
                        GeneratedField::BlockIsDeadFact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockIsDeadFact"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::BlockIsDeadFact)
;
                        }
                        GeneratedField::FunctionIsLivesafeFact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionIsLivesafeFact"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::FunctionIsLivesafeFact)
;
                        }
                        GeneratedField::PointeeValueIsIrrelevantFact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pointeeValueIsIrrelevantFact"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::PointeeValueIsIrrelevantFact)
;
                        }
                        GeneratedField::IdEquationFact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idEquationFact"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::IdEquationFact)
;
                        }
                        GeneratedField::IdIsIrrelevant => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idIsIrrelevant"));
                            }
                            fact__ = map_.next_value::<::std::option::Option<_>>()?.map(fact::Fact::IdIsIrrelevant)
;
                        }
                    }
                }
                Ok(Fact {
                    fact: fact__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.Fact", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactBlockIsDead {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactBlockIsDead", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactBlockIsDead {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactBlockIsDead;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactBlockIsDead")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactBlockIsDead, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(FactBlockIsDead {
                    block_id: block_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactBlockIsDead", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactConstantUniform {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.uniform_buffer_element_descriptor.is_some() {
            len += 1;
        }
        if !self.constant_word.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactConstantUniform", len)?;
        if let Some(v) = self.uniform_buffer_element_descriptor.as_ref() {
            struct_ser.serialize_field("uniformBufferElementDescriptor", v)?;
        }
        if !self.constant_word.is_empty() {
            struct_ser.serialize_field("constantWord", &self.constant_word)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactConstantUniform {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "uniform_buffer_element_descriptor",
            "uniformBufferElementDescriptor",
            "constant_word",
            "constantWord",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            UniformBufferElementDescriptor,
            ConstantWord,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "uniformBufferElementDescriptor" | "uniform_buffer_element_descriptor" => Ok(GeneratedField::UniformBufferElementDescriptor),
                            "constantWord" | "constant_word" => Ok(GeneratedField::ConstantWord),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactConstantUniform;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactConstantUniform")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactConstantUniform, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut uniform_buffer_element_descriptor__ = None;
                let mut constant_word__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::UniformBufferElementDescriptor => {
                            if uniform_buffer_element_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("uniformBufferElementDescriptor"));
                            }
                            uniform_buffer_element_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::ConstantWord => {
                            if constant_word__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constantWord"));
                            }
                            constant_word__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(FactConstantUniform {
                    uniform_buffer_element_descriptor: uniform_buffer_element_descriptor__,
                    constant_word: constant_word__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactConstantUniform", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactDataSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.data1.is_some() {
            len += 1;
        }
        if self.data2.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactDataSynonym", len)?;
        if let Some(v) = self.data1.as_ref() {
            struct_ser.serialize_field("data1", v)?;
        }
        if let Some(v) = self.data2.as_ref() {
            struct_ser.serialize_field("data2", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactDataSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "data1",
            "data2",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Data1,
            Data2,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "data1" => Ok(GeneratedField::Data1),
                            "data2" => Ok(GeneratedField::Data2),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactDataSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactDataSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactDataSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut data1__ = None;
                let mut data2__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Data1 => {
                            if data1__.is_some() {
                                return Err(serde::de::Error::duplicate_field("data1"));
                            }
                            data1__ = map_.next_value()?;
                        }
                        GeneratedField::Data2 => {
                            if data2__.is_some() {
                                return Err(serde::de::Error::duplicate_field("data2"));
                            }
                            data2__ = map_.next_value()?;
                        }
                    }
                }
                Ok(FactDataSynonym {
                    data1: data1__,
                    data2: data2__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactDataSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactFunctionIsLivesafe {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactFunctionIsLivesafe", len)?;
        if self.function_id != 0 {
            struct_ser.serialize_field("functionId", &self.function_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactFunctionIsLivesafe {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_id",
            "functionId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionId" | "function_id" => Ok(GeneratedField::FunctionId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactFunctionIsLivesafe;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactFunctionIsLivesafe")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactFunctionIsLivesafe, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionId => {
                            if function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId"));
                            }
                            function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(FactFunctionIsLivesafe {
                    function_id: function_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactFunctionIsLivesafe", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactIdEquation {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.lhs_id != 0 {
            len += 1;
        }
        if self.opcode != 0 {
            len += 1;
        }
        if !self.rhs_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactIdEquation", len)?;
        if self.lhs_id != 0 {
            struct_ser.serialize_field("lhsId", &self.lhs_id)?;
        }
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        if !self.rhs_id.is_empty() {
            struct_ser.serialize_field("rhsId", &self.rhs_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactIdEquation {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "lhs_id",
            "lhsId",
            "opcode",
            "rhs_id",
            "rhsId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            LhsId,
            Opcode,
            RhsId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "lhsId" | "lhs_id" => Ok(GeneratedField::LhsId),
                            "opcode" => Ok(GeneratedField::Opcode),
                            "rhsId" | "rhs_id" => Ok(GeneratedField::RhsId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactIdEquation;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactIdEquation")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactIdEquation, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut lhs_id__ = None;
                let mut opcode__ = None;
                let mut rhs_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::LhsId => {
                            if lhs_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("lhsId"));
                            }
                            lhs_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::RhsId => {
                            if rhs_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("rhsId"));
                            }
                            rhs_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(FactIdEquation {
                    lhs_id: lhs_id__.unwrap_or_default(),
                    opcode: opcode__.unwrap_or_default(),
                    rhs_id: rhs_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactIdEquation", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactIdIsIrrelevant {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.result_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactIdIsIrrelevant", len)?;
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactIdIsIrrelevant {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "result_id",
            "resultId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ResultId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactIdIsIrrelevant;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactIdIsIrrelevant")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactIdIsIrrelevant, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut result_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(FactIdIsIrrelevant {
                    result_id: result_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactIdIsIrrelevant", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactPointeeValueIsIrrelevant {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.pointer_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactPointeeValueIsIrrelevant", len)?;
        if self.pointer_id != 0 {
            struct_ser.serialize_field("pointerId", &self.pointer_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactPointeeValueIsIrrelevant {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "pointer_id",
            "pointerId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            PointerId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "pointerId" | "pointer_id" => Ok(GeneratedField::PointerId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactPointeeValueIsIrrelevant;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactPointeeValueIsIrrelevant")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactPointeeValueIsIrrelevant, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut pointer_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::PointerId => {
                            if pointer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pointerId"));
                            }
                            pointer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(FactPointeeValueIsIrrelevant {
                    pointer_id: pointer_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactPointeeValueIsIrrelevant", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for FactSequence {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if !self.fact.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.FactSequence", len)?;
        if !self.fact.is_empty() {
            struct_ser.serialize_field("fact", &self.fact)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for FactSequence {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fact",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Fact,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "fact" => Ok(GeneratedField::Fact),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = FactSequence;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.FactSequence")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<FactSequence, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fact__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Fact => {
                            if fact__.is_some() {
                                return Err(serde::de::Error::duplicate_field("fact"));
                            }
                            fact__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(FactSequence {
                    fact: fact__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.FactSequence", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for IdUseDescriptor {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.id_of_interest != 0 {
            len += 1;
        }
        if self.enclosing_instruction.is_some() {
            len += 1;
        }
        if self.in_operand_index != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.IdUseDescriptor", len)?;
        if self.id_of_interest != 0 {
            struct_ser.serialize_field("idOfInterest", &self.id_of_interest)?;
        }
        if let Some(v) = self.enclosing_instruction.as_ref() {
            struct_ser.serialize_field("enclosingInstruction", v)?;
        }
        if self.in_operand_index != 0 {
            struct_ser.serialize_field("inOperandIndex", &self.in_operand_index)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for IdUseDescriptor {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "id_of_interest",
            "idOfInterest",
            "enclosing_instruction",
            "enclosingInstruction",
            "in_operand_index",
            "inOperandIndex",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            IdOfInterest,
            EnclosingInstruction,
            InOperandIndex,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "idOfInterest" | "id_of_interest" => Ok(GeneratedField::IdOfInterest),
                            "enclosingInstruction" | "enclosing_instruction" => Ok(GeneratedField::EnclosingInstruction),
                            "inOperandIndex" | "in_operand_index" => Ok(GeneratedField::InOperandIndex),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = IdUseDescriptor;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.IdUseDescriptor")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<IdUseDescriptor, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut id_of_interest__ = None;
                let mut enclosing_instruction__ = None;
                let mut in_operand_index__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::IdOfInterest => {
                            if id_of_interest__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idOfInterest"));
                            }
                            id_of_interest__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::EnclosingInstruction => {
                            if enclosing_instruction__.is_some() {
                                return Err(serde::de::Error::duplicate_field("enclosingInstruction"));
                            }
                            enclosing_instruction__ = map_.next_value()?;
                        }
                        GeneratedField::InOperandIndex => {
                            if in_operand_index__.is_some() {
                                return Err(serde::de::Error::duplicate_field("inOperandIndex"));
                            }
                            in_operand_index__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(IdUseDescriptor {
                    id_of_interest: id_of_interest__.unwrap_or_default(),
                    enclosing_instruction: enclosing_instruction__,
                    in_operand_index: in_operand_index__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.IdUseDescriptor", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for Instruction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.opcode != 0 {
            len += 1;
        }
        if self.result_type_id != 0 {
            len += 1;
        }
        if self.result_id != 0 {
            len += 1;
        }
        if !self.input_operand.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.Instruction", len)?;
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        if self.result_type_id != 0 {
            struct_ser.serialize_field("resultTypeId", &self.result_type_id)?;
        }
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        if !self.input_operand.is_empty() {
            struct_ser.serialize_field("inputOperand", &self.input_operand)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for Instruction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "opcode",
            "result_type_id",
            "resultTypeId",
            "result_id",
            "resultId",
            "input_operand",
            "inputOperand",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Opcode,
            ResultTypeId,
            ResultId,
            InputOperand,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "opcode" => Ok(GeneratedField::Opcode),
                            "resultTypeId" | "result_type_id" => Ok(GeneratedField::ResultTypeId),
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            "inputOperand" | "input_operand" => Ok(GeneratedField::InputOperand),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = Instruction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.Instruction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<Instruction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut opcode__ = None;
                let mut result_type_id__ = None;
                let mut result_id__ = None;
                let mut input_operand__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ResultTypeId => {
                            if result_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultTypeId"));
                            }
                            result_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InputOperand => {
                            if input_operand__.is_some() {
                                return Err(serde::de::Error::duplicate_field("inputOperand"));
                            }
                            input_operand__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(Instruction {
                    opcode: opcode__.unwrap_or_default(),
                    result_type_id: result_type_id__.unwrap_or_default(),
                    result_id: result_id__.unwrap_or_default(),
                    input_operand: input_operand__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.Instruction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for InstructionDescriptor {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.base_instruction_result_id != 0 {
            len += 1;
        }
        if self.target_instruction_opcode != 0 {
            len += 1;
        }
        if self.num_opcodes_to_ignore != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.InstructionDescriptor", len)?;
        if self.base_instruction_result_id != 0 {
            struct_ser.serialize_field("baseInstructionResultId", &self.base_instruction_result_id)?;
        }
        if self.target_instruction_opcode != 0 {
            struct_ser.serialize_field("targetInstructionOpcode", &self.target_instruction_opcode)?;
        }
        if self.num_opcodes_to_ignore != 0 {
            struct_ser.serialize_field("numOpcodesToIgnore", &self.num_opcodes_to_ignore)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for InstructionDescriptor {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "base_instruction_result_id",
            "baseInstructionResultId",
            "target_instruction_opcode",
            "targetInstructionOpcode",
            "num_opcodes_to_ignore",
            "numOpcodesToIgnore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BaseInstructionResultId,
            TargetInstructionOpcode,
            NumOpcodesToIgnore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "baseInstructionResultId" | "base_instruction_result_id" => Ok(GeneratedField::BaseInstructionResultId),
                            "targetInstructionOpcode" | "target_instruction_opcode" => Ok(GeneratedField::TargetInstructionOpcode),
                            "numOpcodesToIgnore" | "num_opcodes_to_ignore" => Ok(GeneratedField::NumOpcodesToIgnore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = InstructionDescriptor;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.InstructionDescriptor")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<InstructionDescriptor, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut base_instruction_result_id__ = None;
                let mut target_instruction_opcode__ = None;
                let mut num_opcodes_to_ignore__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BaseInstructionResultId => {
                            if base_instruction_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("baseInstructionResultId"));
                            }
                            base_instruction_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TargetInstructionOpcode => {
                            if target_instruction_opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("targetInstructionOpcode"));
                            }
                            target_instruction_opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NumOpcodesToIgnore => {
                            if num_opcodes_to_ignore__.is_some() {
                                return Err(serde::de::Error::duplicate_field("numOpcodesToIgnore"));
                            }
                            num_opcodes_to_ignore__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(InstructionDescriptor {
                    base_instruction_result_id: base_instruction_result_id__.unwrap_or_default(),
                    target_instruction_opcode: target_instruction_opcode__.unwrap_or_default(),
                    num_opcodes_to_ignore: num_opcodes_to_ignore__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.InstructionDescriptor", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for InstructionOperand {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.operand_type != 0 {
            len += 1;
        }
        if !self.operand_data.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.InstructionOperand", len)?;
        if self.operand_type != 0 {
            struct_ser.serialize_field("operandType", &self.operand_type)?;
        }
        if !self.operand_data.is_empty() {
            struct_ser.serialize_field("operandData", &self.operand_data)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for InstructionOperand {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "operand_type",
            "operandType",
            "operand_data",
            "operandData",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            OperandType,
            OperandData,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "operandType" | "operand_type" => Ok(GeneratedField::OperandType),
                            "operandData" | "operand_data" => Ok(GeneratedField::OperandData),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = InstructionOperand;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.InstructionOperand")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<InstructionOperand, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut operand_type__ = None;
                let mut operand_data__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::OperandType => {
                            if operand_type__.is_some() {
                                return Err(serde::de::Error::duplicate_field("operandType"));
                            }
                            operand_type__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::OperandData => {
                            if operand_data__.is_some() {
                                return Err(serde::de::Error::duplicate_field("operandData"));
                            }
                            operand_data__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(InstructionOperand {
                    operand_type: operand_type__.unwrap_or_default(),
                    operand_data: operand_data__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.InstructionOperand", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for LoopLimiterInfo {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.loop_header_id != 0 {
            len += 1;
        }
        if self.load_id != 0 {
            len += 1;
        }
        if self.increment_id != 0 {
            len += 1;
        }
        if self.compare_id != 0 {
            len += 1;
        }
        if self.logical_op_id != 0 {
            len += 1;
        }
        if !self.phi_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.LoopLimiterInfo", len)?;
        if self.loop_header_id != 0 {
            struct_ser.serialize_field("loopHeaderId", &self.loop_header_id)?;
        }
        if self.load_id != 0 {
            struct_ser.serialize_field("loadId", &self.load_id)?;
        }
        if self.increment_id != 0 {
            struct_ser.serialize_field("incrementId", &self.increment_id)?;
        }
        if self.compare_id != 0 {
            struct_ser.serialize_field("compareId", &self.compare_id)?;
        }
        if self.logical_op_id != 0 {
            struct_ser.serialize_field("logicalOpId", &self.logical_op_id)?;
        }
        if !self.phi_id.is_empty() {
            struct_ser.serialize_field("phiId", &self.phi_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for LoopLimiterInfo {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "loop_header_id",
            "loopHeaderId",
            "load_id",
            "loadId",
            "increment_id",
            "incrementId",
            "compare_id",
            "compareId",
            "logical_op_id",
            "logicalOpId",
            "phi_id",
            "phiId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            LoopHeaderId,
            LoadId,
            IncrementId,
            CompareId,
            LogicalOpId,
            PhiId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "loopHeaderId" | "loop_header_id" => Ok(GeneratedField::LoopHeaderId),
                            "loadId" | "load_id" => Ok(GeneratedField::LoadId),
                            "incrementId" | "increment_id" => Ok(GeneratedField::IncrementId),
                            "compareId" | "compare_id" => Ok(GeneratedField::CompareId),
                            "logicalOpId" | "logical_op_id" => Ok(GeneratedField::LogicalOpId),
                            "phiId" | "phi_id" => Ok(GeneratedField::PhiId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = LoopLimiterInfo;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.LoopLimiterInfo")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<LoopLimiterInfo, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut loop_header_id__ = None;
                let mut load_id__ = None;
                let mut increment_id__ = None;
                let mut compare_id__ = None;
                let mut logical_op_id__ = None;
                let mut phi_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::LoopHeaderId => {
                            if loop_header_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopHeaderId"));
                            }
                            loop_header_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LoadId => {
                            if load_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loadId"));
                            }
                            load_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IncrementId => {
                            if increment_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("incrementId"));
                            }
                            increment_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CompareId => {
                            if compare_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compareId"));
                            }
                            compare_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LogicalOpId => {
                            if logical_op_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("logicalOpId"));
                            }
                            logical_op_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PhiId => {
                            if phi_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("phiId"));
                            }
                            phi_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(LoopLimiterInfo {
                    loop_header_id: loop_header_id__.unwrap_or_default(),
                    load_id: load_id__.unwrap_or_default(),
                    increment_id: increment_id__.unwrap_or_default(),
                    compare_id: compare_id__.unwrap_or_default(),
                    logical_op_id: logical_op_id__.unwrap_or_default(),
                    phi_id: phi_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.LoopLimiterInfo", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for ReturnMergingInfo {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.merge_block_id != 0 {
            len += 1;
        }
        if self.is_returning_id != 0 {
            len += 1;
        }
        if self.maybe_return_val_id != 0 {
            len += 1;
        }
        if !self.opphi_to_suitable_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.ReturnMergingInfo", len)?;
        if self.merge_block_id != 0 {
            struct_ser.serialize_field("mergeBlockId", &self.merge_block_id)?;
        }
        if self.is_returning_id != 0 {
            struct_ser.serialize_field("isReturningId", &self.is_returning_id)?;
        }
        if self.maybe_return_val_id != 0 {
            struct_ser.serialize_field("maybeReturnValId", &self.maybe_return_val_id)?;
        }
        if !self.opphi_to_suitable_id.is_empty() {
            struct_ser.serialize_field("opphiToSuitableId", &self.opphi_to_suitable_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for ReturnMergingInfo {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "merge_block_id",
            "mergeBlockId",
            "is_returning_id",
            "isReturningId",
            "maybe_return_val_id",
            "maybeReturnValId",
            "opphi_to_suitable_id",
            "opphiToSuitableId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            MergeBlockId,
            IsReturningId,
            MaybeReturnValId,
            OpphiToSuitableId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "mergeBlockId" | "merge_block_id" => Ok(GeneratedField::MergeBlockId),
                            "isReturningId" | "is_returning_id" => Ok(GeneratedField::IsReturningId),
                            "maybeReturnValId" | "maybe_return_val_id" => Ok(GeneratedField::MaybeReturnValId),
                            "opphiToSuitableId" | "opphi_to_suitable_id" => Ok(GeneratedField::OpphiToSuitableId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = ReturnMergingInfo;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.ReturnMergingInfo")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<ReturnMergingInfo, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut merge_block_id__ = None;
                let mut is_returning_id__ = None;
                let mut maybe_return_val_id__ = None;
                let mut opphi_to_suitable_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::MergeBlockId => {
                            if merge_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("mergeBlockId"));
                            }
                            merge_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IsReturningId => {
                            if is_returning_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isReturningId"));
                            }
                            is_returning_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::MaybeReturnValId => {
                            if maybe_return_val_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("maybeReturnValId"));
                            }
                            maybe_return_val_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::OpphiToSuitableId => {
                            if opphi_to_suitable_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opphiToSuitableId"));
                            }
                            opphi_to_suitable_id__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(ReturnMergingInfo {
                    merge_block_id: merge_block_id__.unwrap_or_default(),
                    is_returning_id: is_returning_id__.unwrap_or_default(),
                    maybe_return_val_id: maybe_return_val_id__.unwrap_or_default(),
                    opphi_to_suitable_id: opphi_to_suitable_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.ReturnMergingInfo", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for SideEffectWrapperInfo {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction.is_some() {
            len += 1;
        }
        if self.merge_block_id != 0 {
            len += 1;
        }
        if self.execute_block_id != 0 {
            len += 1;
        }
        if self.actual_result_id != 0 {
            len += 1;
        }
        if self.alternative_block_id != 0 {
            len += 1;
        }
        if self.placeholder_result_id != 0 {
            len += 1;
        }
        if self.value_to_copy_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.SideEffectWrapperInfo", len)?;
        if let Some(v) = self.instruction.as_ref() {
            struct_ser.serialize_field("instruction", v)?;
        }
        if self.merge_block_id != 0 {
            struct_ser.serialize_field("mergeBlockId", &self.merge_block_id)?;
        }
        if self.execute_block_id != 0 {
            struct_ser.serialize_field("executeBlockId", &self.execute_block_id)?;
        }
        if self.actual_result_id != 0 {
            struct_ser.serialize_field("actualResultId", &self.actual_result_id)?;
        }
        if self.alternative_block_id != 0 {
            struct_ser.serialize_field("alternativeBlockId", &self.alternative_block_id)?;
        }
        if self.placeholder_result_id != 0 {
            struct_ser.serialize_field("placeholderResultId", &self.placeholder_result_id)?;
        }
        if self.value_to_copy_id != 0 {
            struct_ser.serialize_field("valueToCopyId", &self.value_to_copy_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for SideEffectWrapperInfo {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction",
            "merge_block_id",
            "mergeBlockId",
            "execute_block_id",
            "executeBlockId",
            "actual_result_id",
            "actualResultId",
            "alternative_block_id",
            "alternativeBlockId",
            "placeholder_result_id",
            "placeholderResultId",
            "value_to_copy_id",
            "valueToCopyId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Instruction,
            MergeBlockId,
            ExecuteBlockId,
            ActualResultId,
            AlternativeBlockId,
            PlaceholderResultId,
            ValueToCopyId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instruction" => Ok(GeneratedField::Instruction),
                            "mergeBlockId" | "merge_block_id" => Ok(GeneratedField::MergeBlockId),
                            "executeBlockId" | "execute_block_id" => Ok(GeneratedField::ExecuteBlockId),
                            "actualResultId" | "actual_result_id" => Ok(GeneratedField::ActualResultId),
                            "alternativeBlockId" | "alternative_block_id" => Ok(GeneratedField::AlternativeBlockId),
                            "placeholderResultId" | "placeholder_result_id" => Ok(GeneratedField::PlaceholderResultId),
                            "valueToCopyId" | "value_to_copy_id" => Ok(GeneratedField::ValueToCopyId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = SideEffectWrapperInfo;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.SideEffectWrapperInfo")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<SideEffectWrapperInfo, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction__ = None;
                let mut merge_block_id__ = None;
                let mut execute_block_id__ = None;
                let mut actual_result_id__ = None;
                let mut alternative_block_id__ = None;
                let mut placeholder_result_id__ = None;
                let mut value_to_copy_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Instruction => {
                            if instruction__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instruction"));
                            }
                            instruction__ = map_.next_value()?;
                        }
                        GeneratedField::MergeBlockId => {
                            if merge_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("mergeBlockId"));
                            }
                            merge_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ExecuteBlockId => {
                            if execute_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("executeBlockId"));
                            }
                            execute_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ActualResultId => {
                            if actual_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("actualResultId"));
                            }
                            actual_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::AlternativeBlockId => {
                            if alternative_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("alternativeBlockId"));
                            }
                            alternative_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PlaceholderResultId => {
                            if placeholder_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("placeholderResultId"));
                            }
                            placeholder_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ValueToCopyId => {
                            if value_to_copy_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("valueToCopyId"));
                            }
                            value_to_copy_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(SideEffectWrapperInfo {
                    instruction: instruction__,
                    merge_block_id: merge_block_id__.unwrap_or_default(),
                    execute_block_id: execute_block_id__.unwrap_or_default(),
                    actual_result_id: actual_result_id__.unwrap_or_default(),
                    alternative_block_id: alternative_block_id__.unwrap_or_default(),
                    placeholder_result_id: placeholder_result_id__.unwrap_or_default(),
                    value_to_copy_id: value_to_copy_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.SideEffectWrapperInfo", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for Transformation {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.transformation.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.Transformation", len)?;
        if let Some(v) = self.transformation.as_ref() {
            match v {
                transformation::Transformation::MoveBlockDown(v) => {
                    struct_ser.serialize_field("moveBlockDown", v)?;
                }
                transformation::Transformation::SplitBlock(v) => {
                    struct_ser.serialize_field("splitBlock", v)?;
                }
                transformation::Transformation::AddConstantBoolean(v) => {
                    struct_ser.serialize_field("addConstantBoolean", v)?;
                }
                transformation::Transformation::AddConstantScalar(v) => {
                    struct_ser.serialize_field("addConstantScalar", v)?;
                }
                transformation::Transformation::AddTypeBoolean(v) => {
                    struct_ser.serialize_field("addTypeBoolean", v)?;
                }
                transformation::Transformation::AddTypeFloat(v) => {
                    struct_ser.serialize_field("addTypeFloat", v)?;
                }
                transformation::Transformation::AddTypeInt(v) => {
                    struct_ser.serialize_field("addTypeInt", v)?;
                }
                transformation::Transformation::AddDeadBreak(v) => {
                    struct_ser.serialize_field("addDeadBreak", v)?;
                }
                transformation::Transformation::ReplaceBooleanConstantWithConstantBinary(v) => {
                    struct_ser.serialize_field("replaceBooleanConstantWithConstantBinary", v)?;
                }
                transformation::Transformation::AddTypePointer(v) => {
                    struct_ser.serialize_field("addTypePointer", v)?;
                }
                transformation::Transformation::ReplaceConstantWithUniform(v) => {
                    struct_ser.serialize_field("replaceConstantWithUniform", v)?;
                }
                transformation::Transformation::AddDeadContinue(v) => {
                    struct_ser.serialize_field("addDeadContinue", v)?;
                }
                transformation::Transformation::ReplaceIdWithSynonym(v) => {
                    struct_ser.serialize_field("replaceIdWithSynonym", v)?;
                }
                transformation::Transformation::SetSelectionControl(v) => {
                    struct_ser.serialize_field("setSelectionControl", v)?;
                }
                transformation::Transformation::CompositeConstruct(v) => {
                    struct_ser.serialize_field("compositeConstruct", v)?;
                }
                transformation::Transformation::SetLoopControl(v) => {
                    struct_ser.serialize_field("setLoopControl", v)?;
                }
                transformation::Transformation::SetFunctionControl(v) => {
                    struct_ser.serialize_field("setFunctionControl", v)?;
                }
                transformation::Transformation::AddNoContractionDecoration(v) => {
                    struct_ser.serialize_field("addNoContractionDecoration", v)?;
                }
                transformation::Transformation::SetMemoryOperandsMask(v) => {
                    struct_ser.serialize_field("setMemoryOperandsMask", v)?;
                }
                transformation::Transformation::CompositeExtract(v) => {
                    struct_ser.serialize_field("compositeExtract", v)?;
                }
                transformation::Transformation::VectorShuffle(v) => {
                    struct_ser.serialize_field("vectorShuffle", v)?;
                }
                transformation::Transformation::OutlineFunction(v) => {
                    struct_ser.serialize_field("outlineFunction", v)?;
                }
                transformation::Transformation::MergeBlocks(v) => {
                    struct_ser.serialize_field("mergeBlocks", v)?;
                }
                transformation::Transformation::AddTypeVector(v) => {
                    struct_ser.serialize_field("addTypeVector", v)?;
                }
                transformation::Transformation::AddTypeArray(v) => {
                    struct_ser.serialize_field("addTypeArray", v)?;
                }
                transformation::Transformation::AddTypeMatrix(v) => {
                    struct_ser.serialize_field("addTypeMatrix", v)?;
                }
                transformation::Transformation::AddTypeStruct(v) => {
                    struct_ser.serialize_field("addTypeStruct", v)?;
                }
                transformation::Transformation::AddTypeFunction(v) => {
                    struct_ser.serialize_field("addTypeFunction", v)?;
                }
                transformation::Transformation::AddConstantComposite(v) => {
                    struct_ser.serialize_field("addConstantComposite", v)?;
                }
                transformation::Transformation::AddGlobalVariable(v) => {
                    struct_ser.serialize_field("addGlobalVariable", v)?;
                }
                transformation::Transformation::AddGlobalUndef(v) => {
                    struct_ser.serialize_field("addGlobalUndef", v)?;
                }
                transformation::Transformation::AddFunction(v) => {
                    struct_ser.serialize_field("addFunction", v)?;
                }
                transformation::Transformation::AddDeadBlock(v) => {
                    struct_ser.serialize_field("addDeadBlock", v)?;
                }
                transformation::Transformation::AddLocalVariable(v) => {
                    struct_ser.serialize_field("addLocalVariable", v)?;
                }
                transformation::Transformation::Load(v) => {
                    struct_ser.serialize_field("load", v)?;
                }
                transformation::Transformation::Store(v) => {
                    struct_ser.serialize_field("store", v)?;
                }
                transformation::Transformation::FunctionCall(v) => {
                    struct_ser.serialize_field("functionCall", v)?;
                }
                transformation::Transformation::AccessChain(v) => {
                    struct_ser.serialize_field("accessChain", v)?;
                }
                transformation::Transformation::EquationInstruction(v) => {
                    struct_ser.serialize_field("equationInstruction", v)?;
                }
                transformation::Transformation::SwapCommutableOperands(v) => {
                    struct_ser.serialize_field("swapCommutableOperands", v)?;
                }
                transformation::Transformation::PermuteFunctionParameters(v) => {
                    struct_ser.serialize_field("permuteFunctionParameters", v)?;
                }
                transformation::Transformation::ToggleAccessChainInstruction(v) => {
                    struct_ser.serialize_field("toggleAccessChainInstruction", v)?;
                }
                transformation::Transformation::AddConstantNull(v) => {
                    struct_ser.serialize_field("addConstantNull", v)?;
                }
                transformation::Transformation::ComputeDataSynonymFactClosure(v) => {
                    struct_ser.serialize_field("computeDataSynonymFactClosure", v)?;
                }
                transformation::Transformation::AdjustBranchWeights(v) => {
                    struct_ser.serialize_field("adjustBranchWeights", v)?;
                }
                transformation::Transformation::PushIdThroughVariable(v) => {
                    struct_ser.serialize_field("pushIdThroughVariable", v)?;
                }
                transformation::Transformation::AddSpecConstantOp(v) => {
                    struct_ser.serialize_field("addSpecConstantOp", v)?;
                }
                transformation::Transformation::ReplaceLinearAlgebraInstruction(v) => {
                    struct_ser.serialize_field("replaceLinearAlgebraInstruction", v)?;
                }
                transformation::Transformation::SwapConditionalBranchOperands(v) => {
                    struct_ser.serialize_field("swapConditionalBranchOperands", v)?;
                }
                transformation::Transformation::PermutePhiOperands(v) => {
                    struct_ser.serialize_field("permutePhiOperands", v)?;
                }
                transformation::Transformation::AddParameter(v) => {
                    struct_ser.serialize_field("addParameter", v)?;
                }
                transformation::Transformation::AddCopyMemory(v) => {
                    struct_ser.serialize_field("addCopyMemory", v)?;
                }
                transformation::Transformation::InvertComparisonOperator(v) => {
                    struct_ser.serialize_field("invertComparisonOperator", v)?;
                }
                transformation::Transformation::AddImageSampleUnusedComponents(v) => {
                    struct_ser.serialize_field("addImageSampleUnusedComponents", v)?;
                }
                transformation::Transformation::ReplaceParameterWithGlobal(v) => {
                    struct_ser.serialize_field("replaceParameterWithGlobal", v)?;
                }
                transformation::Transformation::RecordSynonymousConstants(v) => {
                    struct_ser.serialize_field("recordSynonymousConstants", v)?;
                }
                transformation::Transformation::AddSynonym(v) => {
                    struct_ser.serialize_field("addSynonym", v)?;
                }
                transformation::Transformation::AddRelaxedDecoration(v) => {
                    struct_ser.serialize_field("addRelaxedDecoration", v)?;
                }
                transformation::Transformation::ReplaceParamsWithStruct(v) => {
                    struct_ser.serialize_field("replaceParamsWithStruct", v)?;
                }
                transformation::Transformation::ReplaceCopyObjectWithStoreLoad(v) => {
                    struct_ser.serialize_field("replaceCopyObjectWithStoreLoad", v)?;
                }
                transformation::Transformation::ReplaceCopyMemoryWithLoadStore(v) => {
                    struct_ser.serialize_field("replaceCopyMemoryWithLoadStore", v)?;
                }
                transformation::Transformation::ReplaceLoadStoreWithCopyMemory(v) => {
                    struct_ser.serialize_field("replaceLoadStoreWithCopyMemory", v)?;
                }
                transformation::Transformation::AddLoopPreheader(v) => {
                    struct_ser.serialize_field("addLoopPreheader", v)?;
                }
                transformation::Transformation::MoveInstructionDown(v) => {
                    struct_ser.serialize_field("moveInstructionDown", v)?;
                }
                transformation::Transformation::MakeVectorOperationDynamic(v) => {
                    struct_ser.serialize_field("makeVectorOperationDynamic", v)?;
                }
                transformation::Transformation::ReplaceAddSubMulWithCarryingExtended(v) => {
                    struct_ser.serialize_field("replaceAddSubMulWithCarryingExtended", v)?;
                }
                transformation::Transformation::PropagateInstructionUp(v) => {
                    struct_ser.serialize_field("propagateInstructionUp", v)?;
                }
                transformation::Transformation::CompositeInsert(v) => {
                    struct_ser.serialize_field("compositeInsert", v)?;
                }
                transformation::Transformation::InlineFunction(v) => {
                    struct_ser.serialize_field("inlineFunction", v)?;
                }
                transformation::Transformation::AddOpphiSynonym(v) => {
                    struct_ser.serialize_field("addOpphiSynonym", v)?;
                }
                transformation::Transformation::MutatePointer(v) => {
                    struct_ser.serialize_field("mutatePointer", v)?;
                }
                transformation::Transformation::ReplaceIrrelevantId(v) => {
                    struct_ser.serialize_field("replaceIrrelevantId", v)?;
                }
                transformation::Transformation::ReplaceOpphiIdFromDeadPredecessor(v) => {
                    struct_ser.serialize_field("replaceOpphiIdFromDeadPredecessor", v)?;
                }
                transformation::Transformation::ReplaceOpselectWithConditionalBranch(v) => {
                    struct_ser.serialize_field("replaceOpselectWithConditionalBranch", v)?;
                }
                transformation::Transformation::DuplicateRegionWithSelection(v) => {
                    struct_ser.serialize_field("duplicateRegionWithSelection", v)?;
                }
                transformation::Transformation::FlattenConditionalBranch(v) => {
                    struct_ser.serialize_field("flattenConditionalBranch", v)?;
                }
                transformation::Transformation::AddBitInstructionSynonym(v) => {
                    struct_ser.serialize_field("addBitInstructionSynonym", v)?;
                }
                transformation::Transformation::AddLoopToCreateIntConstantSynonym(v) => {
                    struct_ser.serialize_field("addLoopToCreateIntConstantSynonym", v)?;
                }
                transformation::Transformation::WrapRegionInSelection(v) => {
                    struct_ser.serialize_field("wrapRegionInSelection", v)?;
                }
                transformation::Transformation::AddEarlyTerminatorWrapper(v) => {
                    struct_ser.serialize_field("addEarlyTerminatorWrapper", v)?;
                }
                transformation::Transformation::PropagateInstructionDown(v) => {
                    struct_ser.serialize_field("propagateInstructionDown", v)?;
                }
                transformation::Transformation::ReplaceBranchFromDeadBlockWithExit(v) => {
                    struct_ser.serialize_field("replaceBranchFromDeadBlockWithExit", v)?;
                }
                transformation::Transformation::WrapEarlyTerminatorInFunction(v) => {
                    struct_ser.serialize_field("wrapEarlyTerminatorInFunction", v)?;
                }
                transformation::Transformation::MergeFunctionReturns(v) => {
                    struct_ser.serialize_field("mergeFunctionReturns", v)?;
                }
                transformation::Transformation::ExpandVectorReduction(v) => {
                    struct_ser.serialize_field("expandVectorReduction", v)?;
                }
                transformation::Transformation::SwapFunctionVariables(v) => {
                    struct_ser.serialize_field("swapFunctionVariables", v)?;
                }
                transformation::Transformation::SwapTwoFunctions(v) => {
                    struct_ser.serialize_field("swapTwoFunctions", v)?;
                }
                transformation::Transformation::WrapVectorSynonym(v) => {
                    struct_ser.serialize_field("wrapVectorSynonym", v)?;
                }
            }
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for Transformation {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "move_block_down",
            "moveBlockDown",
            "split_block",
            "splitBlock",
            "add_constant_boolean",
            "addConstantBoolean",
            "add_constant_scalar",
            "addConstantScalar",
            "add_type_boolean",
            "addTypeBoolean",
            "add_type_float",
            "addTypeFloat",
            "add_type_int",
            "addTypeInt",
            "add_dead_break",
            "addDeadBreak",
            "replace_boolean_constant_with_constant_binary",
            "replaceBooleanConstantWithConstantBinary",
            "add_type_pointer",
            "addTypePointer",
            "replace_constant_with_uniform",
            "replaceConstantWithUniform",
            "add_dead_continue",
            "addDeadContinue",
            "replace_id_with_synonym",
            "replaceIdWithSynonym",
            "set_selection_control",
            "setSelectionControl",
            "composite_construct",
            "compositeConstruct",
            "set_loop_control",
            "setLoopControl",
            "set_function_control",
            "setFunctionControl",
            "add_no_contraction_decoration",
            "addNoContractionDecoration",
            "set_memory_operands_mask",
            "setMemoryOperandsMask",
            "composite_extract",
            "compositeExtract",
            "vector_shuffle",
            "vectorShuffle",
            "outline_function",
            "outlineFunction",
            "merge_blocks",
            "mergeBlocks",
            "add_type_vector",
            "addTypeVector",
            "add_type_array",
            "addTypeArray",
            "add_type_matrix",
            "addTypeMatrix",
            "add_type_struct",
            "addTypeStruct",
            "add_type_function",
            "addTypeFunction",
            "add_constant_composite",
            "addConstantComposite",
            "add_global_variable",
            "addGlobalVariable",
            "add_global_undef",
            "addGlobalUndef",
            "add_function",
            "addFunction",
            "add_dead_block",
            "addDeadBlock",
            "add_local_variable",
            "addLocalVariable",
            "load",
            "store",
            "function_call",
            "functionCall",
            "access_chain",
            "accessChain",
            "equation_instruction",
            "equationInstruction",
            "swap_commutable_operands",
            "swapCommutableOperands",
            "permute_function_parameters",
            "permuteFunctionParameters",
            "toggle_access_chain_instruction",
            "toggleAccessChainInstruction",
            "add_constant_null",
            "addConstantNull",
            "compute_data_synonym_fact_closure",
            "computeDataSynonymFactClosure",
            "adjust_branch_weights",
            "adjustBranchWeights",
            "push_id_through_variable",
            "pushIdThroughVariable",
            "add_spec_constant_op",
            "addSpecConstantOp",
            "replace_linear_algebra_instruction",
            "replaceLinearAlgebraInstruction",
            "swap_conditional_branch_operands",
            "swapConditionalBranchOperands",
            "permute_phi_operands",
            "permutePhiOperands",
            "add_parameter",
            "addParameter",
            "add_copy_memory",
            "addCopyMemory",
            "invert_comparison_operator",
            "invertComparisonOperator",
            "add_image_sample_unused_components",
            "addImageSampleUnusedComponents",
            "replace_parameter_with_global",
            "replaceParameterWithGlobal",
            "record_synonymous_constants",
            "recordSynonymousConstants",
            "add_synonym",
            "addSynonym",
            "add_relaxed_decoration",
            "addRelaxedDecoration",
            "replace_params_with_struct",
            "replaceParamsWithStruct",
            "replace_copy_object_with_store_load",
            "replaceCopyObjectWithStoreLoad",
            "replace_copy_memory_with_load_store",
            "replaceCopyMemoryWithLoadStore",
            "replace_load_store_with_copy_memory",
            "replaceLoadStoreWithCopyMemory",
            "add_loop_preheader",
            "addLoopPreheader",
            "move_instruction_down",
            "moveInstructionDown",
            "make_vector_operation_dynamic",
            "makeVectorOperationDynamic",
            "replace_add_sub_mul_with_carrying_extended",
            "replaceAddSubMulWithCarryingExtended",
            "propagate_instruction_up",
            "propagateInstructionUp",
            "composite_insert",
            "compositeInsert",
            "inline_function",
            "inlineFunction",
            "add_opphi_synonym",
            "addOpphiSynonym",
            "mutate_pointer",
            "mutatePointer",
            "replace_irrelevant_id",
            "replaceIrrelevantId",
            "replace_opphi_id_from_dead_predecessor",
            "replaceOpphiIdFromDeadPredecessor",
            "replace_opselect_with_conditional_branch",
            "replaceOpselectWithConditionalBranch",
            "duplicate_region_with_selection",
            "duplicateRegionWithSelection",
            "flatten_conditional_branch",
            "flattenConditionalBranch",
            "add_bit_instruction_synonym",
            "addBitInstructionSynonym",
            "add_loop_to_create_int_constant_synonym",
            "addLoopToCreateIntConstantSynonym",
            "wrap_region_in_selection",
            "wrapRegionInSelection",
            "add_early_terminator_wrapper",
            "addEarlyTerminatorWrapper",
            "propagate_instruction_down",
            "propagateInstructionDown",
            "replace_branch_from_dead_block_with_exit",
            "replaceBranchFromDeadBlockWithExit",
            "wrap_early_terminator_in_function",
            "wrapEarlyTerminatorInFunction",
            "merge_function_returns",
            "mergeFunctionReturns",
            "expand_vector_reduction",
            "expandVectorReduction",
            "swap_function_variables",
            "swapFunctionVariables",
            "swap_two_functions",
            "swapTwoFunctions",
            "wrap_vector_synonym",
            "wrapVectorSynonym",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            MoveBlockDown,
            SplitBlock,
            AddConstantBoolean,
            AddConstantScalar,
            AddTypeBoolean,
            AddTypeFloat,
            AddTypeInt,
            AddDeadBreak,
            ReplaceBooleanConstantWithConstantBinary,
            AddTypePointer,
            ReplaceConstantWithUniform,
            AddDeadContinue,
            ReplaceIdWithSynonym,
            SetSelectionControl,
            CompositeConstruct,
            SetLoopControl,
            SetFunctionControl,
            AddNoContractionDecoration,
            SetMemoryOperandsMask,
            CompositeExtract,
            VectorShuffle,
            OutlineFunction,
            MergeBlocks,
            AddTypeVector,
            AddTypeArray,
            AddTypeMatrix,
            AddTypeStruct,
            AddTypeFunction,
            AddConstantComposite,
            AddGlobalVariable,
            AddGlobalUndef,
            AddFunction,
            AddDeadBlock,
            AddLocalVariable,
            Load,
            Store,
            FunctionCall,
            AccessChain,
            EquationInstruction,
            SwapCommutableOperands,
            PermuteFunctionParameters,
            ToggleAccessChainInstruction,
            AddConstantNull,
            ComputeDataSynonymFactClosure,
            AdjustBranchWeights,
            PushIdThroughVariable,
            AddSpecConstantOp,
            ReplaceLinearAlgebraInstruction,
            SwapConditionalBranchOperands,
            PermutePhiOperands,
            AddParameter,
            AddCopyMemory,
            InvertComparisonOperator,
            AddImageSampleUnusedComponents,
            ReplaceParameterWithGlobal,
            RecordSynonymousConstants,
            AddSynonym,
            AddRelaxedDecoration,
            ReplaceParamsWithStruct,
            ReplaceCopyObjectWithStoreLoad,
            ReplaceCopyMemoryWithLoadStore,
            ReplaceLoadStoreWithCopyMemory,
            AddLoopPreheader,
            MoveInstructionDown,
            MakeVectorOperationDynamic,
            ReplaceAddSubMulWithCarryingExtended,
            PropagateInstructionUp,
            CompositeInsert,
            InlineFunction,
            AddOpphiSynonym,
            MutatePointer,
            ReplaceIrrelevantId,
            ReplaceOpphiIdFromDeadPredecessor,
            ReplaceOpselectWithConditionalBranch,
            DuplicateRegionWithSelection,
            FlattenConditionalBranch,
            AddBitInstructionSynonym,
            AddLoopToCreateIntConstantSynonym,
            WrapRegionInSelection,
            AddEarlyTerminatorWrapper,
            PropagateInstructionDown,
            ReplaceBranchFromDeadBlockWithExit,
            WrapEarlyTerminatorInFunction,
            MergeFunctionReturns,
            ExpandVectorReduction,
            SwapFunctionVariables,
            SwapTwoFunctions,
            WrapVectorSynonym,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "moveBlockDown" | "move_block_down" => Ok(GeneratedField::MoveBlockDown),
                            "splitBlock" | "split_block" => Ok(GeneratedField::SplitBlock),
                            "addConstantBoolean" | "add_constant_boolean" => Ok(GeneratedField::AddConstantBoolean),
                            "addConstantScalar" | "add_constant_scalar" => Ok(GeneratedField::AddConstantScalar),
                            "addTypeBoolean" | "add_type_boolean" => Ok(GeneratedField::AddTypeBoolean),
                            "addTypeFloat" | "add_type_float" => Ok(GeneratedField::AddTypeFloat),
                            "addTypeInt" | "add_type_int" => Ok(GeneratedField::AddTypeInt),
                            "addDeadBreak" | "add_dead_break" => Ok(GeneratedField::AddDeadBreak),
                            "replaceBooleanConstantWithConstantBinary" | "replace_boolean_constant_with_constant_binary" => Ok(GeneratedField::ReplaceBooleanConstantWithConstantBinary),
                            "addTypePointer" | "add_type_pointer" => Ok(GeneratedField::AddTypePointer),
                            "replaceConstantWithUniform" | "replace_constant_with_uniform" => Ok(GeneratedField::ReplaceConstantWithUniform),
                            "addDeadContinue" | "add_dead_continue" => Ok(GeneratedField::AddDeadContinue),
                            "replaceIdWithSynonym" | "replace_id_with_synonym" => Ok(GeneratedField::ReplaceIdWithSynonym),
                            "setSelectionControl" | "set_selection_control" => Ok(GeneratedField::SetSelectionControl),
                            "compositeConstruct" | "composite_construct" => Ok(GeneratedField::CompositeConstruct),
                            "setLoopControl" | "set_loop_control" => Ok(GeneratedField::SetLoopControl),
                            "setFunctionControl" | "set_function_control" => Ok(GeneratedField::SetFunctionControl),
                            "addNoContractionDecoration" | "add_no_contraction_decoration" => Ok(GeneratedField::AddNoContractionDecoration),
                            "setMemoryOperandsMask" | "set_memory_operands_mask" => Ok(GeneratedField::SetMemoryOperandsMask),
                            "compositeExtract" | "composite_extract" => Ok(GeneratedField::CompositeExtract),
                            "vectorShuffle" | "vector_shuffle" => Ok(GeneratedField::VectorShuffle),
                            "outlineFunction" | "outline_function" => Ok(GeneratedField::OutlineFunction),
                            "mergeBlocks" | "merge_blocks" => Ok(GeneratedField::MergeBlocks),
                            "addTypeVector" | "add_type_vector" => Ok(GeneratedField::AddTypeVector),
                            "addTypeArray" | "add_type_array" => Ok(GeneratedField::AddTypeArray),
                            "addTypeMatrix" | "add_type_matrix" => Ok(GeneratedField::AddTypeMatrix),
                            "addTypeStruct" | "add_type_struct" => Ok(GeneratedField::AddTypeStruct),
                            "addTypeFunction" | "add_type_function" => Ok(GeneratedField::AddTypeFunction),
                            "addConstantComposite" | "add_constant_composite" => Ok(GeneratedField::AddConstantComposite),
                            "addGlobalVariable" | "add_global_variable" => Ok(GeneratedField::AddGlobalVariable),
                            "addGlobalUndef" | "add_global_undef" => Ok(GeneratedField::AddGlobalUndef),
                            "addFunction" | "add_function" => Ok(GeneratedField::AddFunction),
                            "addDeadBlock" | "add_dead_block" => Ok(GeneratedField::AddDeadBlock),
                            "addLocalVariable" | "add_local_variable" => Ok(GeneratedField::AddLocalVariable),
                            "load" => Ok(GeneratedField::Load),
                            "store" => Ok(GeneratedField::Store),
                            "functionCall" | "function_call" => Ok(GeneratedField::FunctionCall),
                            "accessChain" | "access_chain" => Ok(GeneratedField::AccessChain),
                            "equationInstruction" | "equation_instruction" => Ok(GeneratedField::EquationInstruction),
                            "swapCommutableOperands" | "swap_commutable_operands" => Ok(GeneratedField::SwapCommutableOperands),
                            "permuteFunctionParameters" | "permute_function_parameters" => Ok(GeneratedField::PermuteFunctionParameters),
                            "toggleAccessChainInstruction" | "toggle_access_chain_instruction" => Ok(GeneratedField::ToggleAccessChainInstruction),
                            "addConstantNull" | "add_constant_null" => Ok(GeneratedField::AddConstantNull),
                            "computeDataSynonymFactClosure" | "compute_data_synonym_fact_closure" => Ok(GeneratedField::ComputeDataSynonymFactClosure),
                            "adjustBranchWeights" | "adjust_branch_weights" => Ok(GeneratedField::AdjustBranchWeights),
                            "pushIdThroughVariable" | "push_id_through_variable" => Ok(GeneratedField::PushIdThroughVariable),
                            "addSpecConstantOp" | "add_spec_constant_op" => Ok(GeneratedField::AddSpecConstantOp),
                            "replaceLinearAlgebraInstruction" | "replace_linear_algebra_instruction" => Ok(GeneratedField::ReplaceLinearAlgebraInstruction),
                            "swapConditionalBranchOperands" | "swap_conditional_branch_operands" => Ok(GeneratedField::SwapConditionalBranchOperands),
                            "permutePhiOperands" | "permute_phi_operands" => Ok(GeneratedField::PermutePhiOperands),
                            "addParameter" | "add_parameter" => Ok(GeneratedField::AddParameter),
                            "addCopyMemory" | "add_copy_memory" => Ok(GeneratedField::AddCopyMemory),
                            "invertComparisonOperator" | "invert_comparison_operator" => Ok(GeneratedField::InvertComparisonOperator),
                            "addImageSampleUnusedComponents" | "add_image_sample_unused_components" => Ok(GeneratedField::AddImageSampleUnusedComponents),
                            "replaceParameterWithGlobal" | "replace_parameter_with_global" => Ok(GeneratedField::ReplaceParameterWithGlobal),
                            "recordSynonymousConstants" | "record_synonymous_constants" => Ok(GeneratedField::RecordSynonymousConstants),
                            "addSynonym" | "add_synonym" => Ok(GeneratedField::AddSynonym),
                            "addRelaxedDecoration" | "add_relaxed_decoration" => Ok(GeneratedField::AddRelaxedDecoration),
                            "replaceParamsWithStruct" | "replace_params_with_struct" => Ok(GeneratedField::ReplaceParamsWithStruct),
                            "replaceCopyObjectWithStoreLoad" | "replace_copy_object_with_store_load" => Ok(GeneratedField::ReplaceCopyObjectWithStoreLoad),
                            "replaceCopyMemoryWithLoadStore" | "replace_copy_memory_with_load_store" => Ok(GeneratedField::ReplaceCopyMemoryWithLoadStore),
                            "replaceLoadStoreWithCopyMemory" | "replace_load_store_with_copy_memory" => Ok(GeneratedField::ReplaceLoadStoreWithCopyMemory),
                            "addLoopPreheader" | "add_loop_preheader" => Ok(GeneratedField::AddLoopPreheader),
                            "moveInstructionDown" | "move_instruction_down" => Ok(GeneratedField::MoveInstructionDown),
                            "makeVectorOperationDynamic" | "make_vector_operation_dynamic" => Ok(GeneratedField::MakeVectorOperationDynamic),
                            "replaceAddSubMulWithCarryingExtended" | "replace_add_sub_mul_with_carrying_extended" => Ok(GeneratedField::ReplaceAddSubMulWithCarryingExtended),
                            "propagateInstructionUp" | "propagate_instruction_up" => Ok(GeneratedField::PropagateInstructionUp),
                            "compositeInsert" | "composite_insert" => Ok(GeneratedField::CompositeInsert),
                            "inlineFunction" | "inline_function" => Ok(GeneratedField::InlineFunction),
                            "addOpphiSynonym" | "add_opphi_synonym" => Ok(GeneratedField::AddOpphiSynonym),
                            "mutatePointer" | "mutate_pointer" => Ok(GeneratedField::MutatePointer),
                            "replaceIrrelevantId" | "replace_irrelevant_id" => Ok(GeneratedField::ReplaceIrrelevantId),
                            "replaceOpphiIdFromDeadPredecessor" | "replace_opphi_id_from_dead_predecessor" => Ok(GeneratedField::ReplaceOpphiIdFromDeadPredecessor),
                            "replaceOpselectWithConditionalBranch" | "replace_opselect_with_conditional_branch" => Ok(GeneratedField::ReplaceOpselectWithConditionalBranch),
                            "duplicateRegionWithSelection" | "duplicate_region_with_selection" => Ok(GeneratedField::DuplicateRegionWithSelection),
                            "flattenConditionalBranch" | "flatten_conditional_branch" => Ok(GeneratedField::FlattenConditionalBranch),
                            "addBitInstructionSynonym" | "add_bit_instruction_synonym" => Ok(GeneratedField::AddBitInstructionSynonym),
                            "addLoopToCreateIntConstantSynonym" | "add_loop_to_create_int_constant_synonym" => Ok(GeneratedField::AddLoopToCreateIntConstantSynonym),
                            "wrapRegionInSelection" | "wrap_region_in_selection" => Ok(GeneratedField::WrapRegionInSelection),
                            "addEarlyTerminatorWrapper" | "add_early_terminator_wrapper" => Ok(GeneratedField::AddEarlyTerminatorWrapper),
                            "propagateInstructionDown" | "propagate_instruction_down" => Ok(GeneratedField::PropagateInstructionDown),
                            "replaceBranchFromDeadBlockWithExit" | "replace_branch_from_dead_block_with_exit" => Ok(GeneratedField::ReplaceBranchFromDeadBlockWithExit),
                            "wrapEarlyTerminatorInFunction" | "wrap_early_terminator_in_function" => Ok(GeneratedField::WrapEarlyTerminatorInFunction),
                            "mergeFunctionReturns" | "merge_function_returns" => Ok(GeneratedField::MergeFunctionReturns),
                            "expandVectorReduction" | "expand_vector_reduction" => Ok(GeneratedField::ExpandVectorReduction),
                            "swapFunctionVariables" | "swap_function_variables" => Ok(GeneratedField::SwapFunctionVariables),
                            "swapTwoFunctions" | "swap_two_functions" => Ok(GeneratedField::SwapTwoFunctions),
                            "wrapVectorSynonym" | "wrap_vector_synonym" => Ok(GeneratedField::WrapVectorSynonym),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = Transformation;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.Transformation")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<Transformation, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut transformation__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::MoveBlockDown => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("moveBlockDown"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::MoveBlockDown)
;
                        }
                        GeneratedField::SplitBlock => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("splitBlock"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SplitBlock)
;
                        }
                        GeneratedField::AddConstantBoolean => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addConstantBoolean"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddConstantBoolean)
;
                        }
                        GeneratedField::AddConstantScalar => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addConstantScalar"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddConstantScalar)
;
                        }
                        GeneratedField::AddTypeBoolean => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeBoolean"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeBoolean)
;
                        }
                        GeneratedField::AddTypeFloat => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeFloat"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeFloat)
;
                        }
                        GeneratedField::AddTypeInt => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeInt"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeInt)
;
                        }
                        GeneratedField::AddDeadBreak => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addDeadBreak"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddDeadBreak)
;
                        }
                        GeneratedField::ReplaceBooleanConstantWithConstantBinary => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceBooleanConstantWithConstantBinary"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceBooleanConstantWithConstantBinary)
;
                        }
                        GeneratedField::AddTypePointer => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypePointer"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypePointer)
;
                        }
                        GeneratedField::ReplaceConstantWithUniform => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceConstantWithUniform"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceConstantWithUniform)
;
                        }
                        GeneratedField::AddDeadContinue => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addDeadContinue"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddDeadContinue)
;
                        }
                        GeneratedField::ReplaceIdWithSynonym => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceIdWithSynonym"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceIdWithSynonym)
;
                        }
                        GeneratedField::SetSelectionControl => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("setSelectionControl"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SetSelectionControl)
;
                        }
                        GeneratedField::CompositeConstruct => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compositeConstruct"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::CompositeConstruct)
;
                        }
                        GeneratedField::SetLoopControl => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("setLoopControl"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SetLoopControl)
;
                        }
                        GeneratedField::SetFunctionControl => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("setFunctionControl"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SetFunctionControl)
;
                        }
                        GeneratedField::AddNoContractionDecoration => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addNoContractionDecoration"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddNoContractionDecoration)
;
                        }
                        GeneratedField::SetMemoryOperandsMask => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("setMemoryOperandsMask"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SetMemoryOperandsMask)
;
                        }
                        GeneratedField::CompositeExtract => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compositeExtract"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::CompositeExtract)
;
                        }
                        GeneratedField::VectorShuffle => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("vectorShuffle"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::VectorShuffle)
;
                        }
                        GeneratedField::OutlineFunction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("outlineFunction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::OutlineFunction)
;
                        }
                        GeneratedField::MergeBlocks => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("mergeBlocks"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::MergeBlocks)
;
                        }
                        GeneratedField::AddTypeVector => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeVector"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeVector)
;
                        }
                        GeneratedField::AddTypeArray => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeArray"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeArray)
;
                        }
                        GeneratedField::AddTypeMatrix => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeMatrix"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeMatrix)
;
                        }
                        GeneratedField::AddTypeStruct => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeStruct"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeStruct)
;
                        }
                        GeneratedField::AddTypeFunction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addTypeFunction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddTypeFunction)
;
                        }
                        GeneratedField::AddConstantComposite => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addConstantComposite"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddConstantComposite)
;
                        }
                        GeneratedField::AddGlobalVariable => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addGlobalVariable"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddGlobalVariable)
;
                        }
                        GeneratedField::AddGlobalUndef => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addGlobalUndef"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddGlobalUndef)
;
                        }
                        GeneratedField::AddFunction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addFunction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddFunction)
;
                        }
                        GeneratedField::AddDeadBlock => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addDeadBlock"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddDeadBlock)
;
                        }
                        GeneratedField::AddLocalVariable => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addLocalVariable"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddLocalVariable)
;
                        }
                        GeneratedField::Load => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("load"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::Load)
;
                        }
                        GeneratedField::Store => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("store"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::Store)
;
                        }
                        GeneratedField::FunctionCall => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionCall"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::FunctionCall)
;
                        }
                        GeneratedField::AccessChain => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("accessChain"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AccessChain)
;
                        }
                        GeneratedField::EquationInstruction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("equationInstruction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::EquationInstruction)
;
                        }
                        GeneratedField::SwapCommutableOperands => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("swapCommutableOperands"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SwapCommutableOperands)
;
                        }
                        GeneratedField::PermuteFunctionParameters => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("permuteFunctionParameters"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::PermuteFunctionParameters)
;
                        }
                        GeneratedField::ToggleAccessChainInstruction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("toggleAccessChainInstruction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ToggleAccessChainInstruction)
;
                        }
                        GeneratedField::AddConstantNull => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addConstantNull"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddConstantNull)
;
                        }
                        GeneratedField::ComputeDataSynonymFactClosure => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("computeDataSynonymFactClosure"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ComputeDataSynonymFactClosure)
;
                        }
                        GeneratedField::AdjustBranchWeights => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("adjustBranchWeights"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AdjustBranchWeights)
;
                        }
                        GeneratedField::PushIdThroughVariable => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pushIdThroughVariable"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::PushIdThroughVariable)
;
                        }
                        GeneratedField::AddSpecConstantOp => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addSpecConstantOp"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddSpecConstantOp)
;
                        }
                        GeneratedField::ReplaceLinearAlgebraInstruction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceLinearAlgebraInstruction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceLinearAlgebraInstruction)
;
                        }
                        GeneratedField::SwapConditionalBranchOperands => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("swapConditionalBranchOperands"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SwapConditionalBranchOperands)
;
                        }
                        GeneratedField::PermutePhiOperands => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("permutePhiOperands"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::PermutePhiOperands)
;
                        }
                        GeneratedField::AddParameter => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addParameter"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddParameter)
;
                        }
                        GeneratedField::AddCopyMemory => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addCopyMemory"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddCopyMemory)
;
                        }
                        GeneratedField::InvertComparisonOperator => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("invertComparisonOperator"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::InvertComparisonOperator)
;
                        }
                        GeneratedField::AddImageSampleUnusedComponents => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addImageSampleUnusedComponents"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddImageSampleUnusedComponents)
;
                        }
                        GeneratedField::ReplaceParameterWithGlobal => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceParameterWithGlobal"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceParameterWithGlobal)
;
                        }
                        GeneratedField::RecordSynonymousConstants => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("recordSynonymousConstants"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::RecordSynonymousConstants)
;
                        }
                        GeneratedField::AddSynonym => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addSynonym"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddSynonym)
;
                        }
                        GeneratedField::AddRelaxedDecoration => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addRelaxedDecoration"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddRelaxedDecoration)
;
                        }
                        GeneratedField::ReplaceParamsWithStruct => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceParamsWithStruct"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceParamsWithStruct)
;
                        }
                        GeneratedField::ReplaceCopyObjectWithStoreLoad => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceCopyObjectWithStoreLoad"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceCopyObjectWithStoreLoad)
;
                        }
                        GeneratedField::ReplaceCopyMemoryWithLoadStore => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceCopyMemoryWithLoadStore"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceCopyMemoryWithLoadStore)
;
                        }
                        GeneratedField::ReplaceLoadStoreWithCopyMemory => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceLoadStoreWithCopyMemory"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceLoadStoreWithCopyMemory)
;
                        }
                        GeneratedField::AddLoopPreheader => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addLoopPreheader"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddLoopPreheader)
;
                        }
                        GeneratedField::MoveInstructionDown => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("moveInstructionDown"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::MoveInstructionDown)
;
                        }
                        GeneratedField::MakeVectorOperationDynamic => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("makeVectorOperationDynamic"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::MakeVectorOperationDynamic)
;
                        }
                        GeneratedField::ReplaceAddSubMulWithCarryingExtended => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceAddSubMulWithCarryingExtended"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceAddSubMulWithCarryingExtended)
;
                        }
                        GeneratedField::PropagateInstructionUp => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("propagateInstructionUp"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::PropagateInstructionUp)
;
                        }
                        GeneratedField::CompositeInsert => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compositeInsert"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::CompositeInsert)
;
                        }
                        GeneratedField::InlineFunction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("inlineFunction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::InlineFunction)
;
                        }
                        GeneratedField::AddOpphiSynonym => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addOpphiSynonym"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddOpphiSynonym)
;
                        }
                        GeneratedField::MutatePointer => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("mutatePointer"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::MutatePointer)
;
                        }
                        GeneratedField::ReplaceIrrelevantId => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceIrrelevantId"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceIrrelevantId)
;
                        }
                        GeneratedField::ReplaceOpphiIdFromDeadPredecessor => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceOpphiIdFromDeadPredecessor"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceOpphiIdFromDeadPredecessor)
;
                        }
                        GeneratedField::ReplaceOpselectWithConditionalBranch => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceOpselectWithConditionalBranch"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceOpselectWithConditionalBranch)
;
                        }
                        GeneratedField::DuplicateRegionWithSelection => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("duplicateRegionWithSelection"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::DuplicateRegionWithSelection)
;
                        }
                        GeneratedField::FlattenConditionalBranch => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("flattenConditionalBranch"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::FlattenConditionalBranch)
;
                        }
                        GeneratedField::AddBitInstructionSynonym => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addBitInstructionSynonym"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddBitInstructionSynonym)
;
                        }
                        GeneratedField::AddLoopToCreateIntConstantSynonym => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addLoopToCreateIntConstantSynonym"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddLoopToCreateIntConstantSynonym)
;
                        }
                        GeneratedField::WrapRegionInSelection => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("wrapRegionInSelection"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::WrapRegionInSelection)
;
                        }
                        GeneratedField::AddEarlyTerminatorWrapper => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("addEarlyTerminatorWrapper"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::AddEarlyTerminatorWrapper)
;
                        }
                        GeneratedField::PropagateInstructionDown => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("propagateInstructionDown"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::PropagateInstructionDown)
;
                        }
                        GeneratedField::ReplaceBranchFromDeadBlockWithExit => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replaceBranchFromDeadBlockWithExit"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ReplaceBranchFromDeadBlockWithExit)
;
                        }
                        GeneratedField::WrapEarlyTerminatorInFunction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("wrapEarlyTerminatorInFunction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::WrapEarlyTerminatorInFunction)
;
                        }
                        GeneratedField::MergeFunctionReturns => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("mergeFunctionReturns"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::MergeFunctionReturns)
;
                        }
                        GeneratedField::ExpandVectorReduction => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("expandVectorReduction"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::ExpandVectorReduction)
;
                        }
                        GeneratedField::SwapFunctionVariables => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("swapFunctionVariables"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SwapFunctionVariables)
;
                        }
                        GeneratedField::SwapTwoFunctions => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("swapTwoFunctions"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::SwapTwoFunctions)
;
                        }
                        GeneratedField::WrapVectorSynonym => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("wrapVectorSynonym"));
                            }
                            transformation__ = map_.next_value::<::std::option::Option<_>>()?.map(transformation::Transformation::WrapVectorSynonym)
;
                        }
                    }
                }
                Ok(Transformation {
                    transformation: transformation__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.Transformation", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAccessChain {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.pointer_id != 0 {
            len += 1;
        }
        if !self.index_id.is_empty() {
            len += 1;
        }
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        if !self.fresh_ids_for_clamping.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAccessChain", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.pointer_id != 0 {
            struct_ser.serialize_field("pointerId", &self.pointer_id)?;
        }
        if !self.index_id.is_empty() {
            struct_ser.serialize_field("indexId", &self.index_id)?;
        }
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        if !self.fresh_ids_for_clamping.is_empty() {
            struct_ser.serialize_field("freshIdsForClamping", &self.fresh_ids_for_clamping)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAccessChain {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "pointer_id",
            "pointerId",
            "index_id",
            "indexId",
            "instruction_to_insert_before",
            "instructionToInsertBefore",
            "fresh_ids_for_clamping",
            "freshIdsForClamping",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            PointerId,
            IndexId,
            InstructionToInsertBefore,
            FreshIdsForClamping,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "pointerId" | "pointer_id" => Ok(GeneratedField::PointerId),
                            "indexId" | "index_id" => Ok(GeneratedField::IndexId),
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            "freshIdsForClamping" | "fresh_ids_for_clamping" => Ok(GeneratedField::FreshIdsForClamping),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAccessChain;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAccessChain")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAccessChain, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut pointer_id__ = None;
                let mut index_id__ = None;
                let mut instruction_to_insert_before__ = None;
                let mut fresh_ids_for_clamping__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PointerId => {
                            if pointer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pointerId"));
                            }
                            pointer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IndexId => {
                            if index_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("indexId"));
                            }
                            index_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                        GeneratedField::FreshIdsForClamping => {
                            if fresh_ids_for_clamping__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdsForClamping"));
                            }
                            fresh_ids_for_clamping__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAccessChain {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    pointer_id: pointer_id__.unwrap_or_default(),
                    index_id: index_id__.unwrap_or_default(),
                    instruction_to_insert_before: instruction_to_insert_before__,
                    fresh_ids_for_clamping: fresh_ids_for_clamping__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAccessChain", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddBitInstructionSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_result_id != 0 {
            len += 1;
        }
        if !self.fresh_ids.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddBitInstructionSynonym", len)?;
        if self.instruction_result_id != 0 {
            struct_ser.serialize_field("instructionResultId", &self.instruction_result_id)?;
        }
        if !self.fresh_ids.is_empty() {
            struct_ser.serialize_field("freshIds", &self.fresh_ids)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddBitInstructionSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_result_id",
            "instructionResultId",
            "fresh_ids",
            "freshIds",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionResultId,
            FreshIds,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionResultId" | "instruction_result_id" => Ok(GeneratedField::InstructionResultId),
                            "freshIds" | "fresh_ids" => Ok(GeneratedField::FreshIds),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddBitInstructionSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddBitInstructionSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddBitInstructionSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_result_id__ = None;
                let mut fresh_ids__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionResultId => {
                            if instruction_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionResultId"));
                            }
                            instruction_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshIds => {
                            if fresh_ids__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIds"));
                            }
                            fresh_ids__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationAddBitInstructionSynonym {
                    instruction_result_id: instruction_result_id__.unwrap_or_default(),
                    fresh_ids: fresh_ids__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddBitInstructionSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddConstantBoolean {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.is_true {
            len += 1;
        }
        if self.is_irrelevant {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantBoolean", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.is_true {
            struct_ser.serialize_field("isTrue", &self.is_true)?;
        }
        if self.is_irrelevant {
            struct_ser.serialize_field("isIrrelevant", &self.is_irrelevant)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddConstantBoolean {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "is_true",
            "isTrue",
            "is_irrelevant",
            "isIrrelevant",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            IsTrue,
            IsIrrelevant,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "isTrue" | "is_true" => Ok(GeneratedField::IsTrue),
                            "isIrrelevant" | "is_irrelevant" => Ok(GeneratedField::IsIrrelevant),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddConstantBoolean;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddConstantBoolean")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddConstantBoolean, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut is_true__ = None;
                let mut is_irrelevant__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IsTrue => {
                            if is_true__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isTrue"));
                            }
                            is_true__ = Some(map_.next_value()?);
                        }
                        GeneratedField::IsIrrelevant => {
                            if is_irrelevant__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isIrrelevant"));
                            }
                            is_irrelevant__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddConstantBoolean {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    is_true: is_true__.unwrap_or_default(),
                    is_irrelevant: is_irrelevant__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantBoolean", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddConstantComposite {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        if !self.constituent_id.is_empty() {
            len += 1;
        }
        if self.is_irrelevant {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantComposite", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        if !self.constituent_id.is_empty() {
            struct_ser.serialize_field("constituentId", &self.constituent_id)?;
        }
        if self.is_irrelevant {
            struct_ser.serialize_field("isIrrelevant", &self.is_irrelevant)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddConstantComposite {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
            "constituent_id",
            "constituentId",
            "is_irrelevant",
            "isIrrelevant",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
            ConstituentId,
            IsIrrelevant,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            "constituentId" | "constituent_id" => Ok(GeneratedField::ConstituentId),
                            "isIrrelevant" | "is_irrelevant" => Ok(GeneratedField::IsIrrelevant),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddConstantComposite;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddConstantComposite")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddConstantComposite, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                let mut constituent_id__ = None;
                let mut is_irrelevant__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ConstituentId => {
                            if constituent_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constituentId"));
                            }
                            constituent_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::IsIrrelevant => {
                            if is_irrelevant__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isIrrelevant"));
                            }
                            is_irrelevant__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddConstantComposite {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                    constituent_id: constituent_id__.unwrap_or_default(),
                    is_irrelevant: is_irrelevant__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantComposite", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddConstantNull {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantNull", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddConstantNull {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddConstantNull;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddConstantNull")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddConstantNull, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddConstantNull {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantNull", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddConstantScalar {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        if !self.word.is_empty() {
            len += 1;
        }
        if self.is_irrelevant {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantScalar", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        if !self.word.is_empty() {
            struct_ser.serialize_field("word", &self.word)?;
        }
        if self.is_irrelevant {
            struct_ser.serialize_field("isIrrelevant", &self.is_irrelevant)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddConstantScalar {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
            "word",
            "is_irrelevant",
            "isIrrelevant",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
            Word,
            IsIrrelevant,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            "word" => Ok(GeneratedField::Word),
                            "isIrrelevant" | "is_irrelevant" => Ok(GeneratedField::IsIrrelevant),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddConstantScalar;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddConstantScalar")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddConstantScalar, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                let mut word__ = None;
                let mut is_irrelevant__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Word => {
                            if word__.is_some() {
                                return Err(serde::de::Error::duplicate_field("word"));
                            }
                            word__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::IsIrrelevant => {
                            if is_irrelevant__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isIrrelevant"));
                            }
                            is_irrelevant__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddConstantScalar {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                    word: word__.unwrap_or_default(),
                    is_irrelevant: is_irrelevant__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddConstantScalar", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddCopyMemory {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.source_id != 0 {
            len += 1;
        }
        if self.storage_class != 0 {
            len += 1;
        }
        if self.initializer_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddCopyMemory", len)?;
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.source_id != 0 {
            struct_ser.serialize_field("sourceId", &self.source_id)?;
        }
        if self.storage_class != 0 {
            struct_ser.serialize_field("storageClass", &self.storage_class)?;
        }
        if self.initializer_id != 0 {
            struct_ser.serialize_field("initializerId", &self.initializer_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddCopyMemory {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_descriptor",
            "instructionDescriptor",
            "fresh_id",
            "freshId",
            "source_id",
            "sourceId",
            "storage_class",
            "storageClass",
            "initializer_id",
            "initializerId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionDescriptor,
            FreshId,
            SourceId,
            StorageClass,
            InitializerId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "sourceId" | "source_id" => Ok(GeneratedField::SourceId),
                            "storageClass" | "storage_class" => Ok(GeneratedField::StorageClass),
                            "initializerId" | "initializer_id" => Ok(GeneratedField::InitializerId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddCopyMemory;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddCopyMemory")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddCopyMemory, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_descriptor__ = None;
                let mut fresh_id__ = None;
                let mut source_id__ = None;
                let mut storage_class__ = None;
                let mut initializer_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SourceId => {
                            if source_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("sourceId"));
                            }
                            source_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::StorageClass => {
                            if storage_class__.is_some() {
                                return Err(serde::de::Error::duplicate_field("storageClass"));
                            }
                            storage_class__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InitializerId => {
                            if initializer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("initializerId"));
                            }
                            initializer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddCopyMemory {
                    instruction_descriptor: instruction_descriptor__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                    source_id: source_id__.unwrap_or_default(),
                    storage_class: storage_class__.unwrap_or_default(),
                    initializer_id: initializer_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddCopyMemory", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddDeadBlock {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.existing_block != 0 {
            len += 1;
        }
        if self.condition_value {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddDeadBlock", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.existing_block != 0 {
            struct_ser.serialize_field("existingBlock", &self.existing_block)?;
        }
        if self.condition_value {
            struct_ser.serialize_field("conditionValue", &self.condition_value)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddDeadBlock {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "existing_block",
            "existingBlock",
            "condition_value",
            "conditionValue",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            ExistingBlock,
            ConditionValue,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "existingBlock" | "existing_block" => Ok(GeneratedField::ExistingBlock),
                            "conditionValue" | "condition_value" => Ok(GeneratedField::ConditionValue),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddDeadBlock;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddDeadBlock")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddDeadBlock, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut existing_block__ = None;
                let mut condition_value__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ExistingBlock => {
                            if existing_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("existingBlock"));
                            }
                            existing_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ConditionValue => {
                            if condition_value__.is_some() {
                                return Err(serde::de::Error::duplicate_field("conditionValue"));
                            }
                            condition_value__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddDeadBlock {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    existing_block: existing_block__.unwrap_or_default(),
                    condition_value: condition_value__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddDeadBlock", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddDeadBreak {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.from_block != 0 {
            len += 1;
        }
        if self.to_block != 0 {
            len += 1;
        }
        if self.break_condition_value {
            len += 1;
        }
        if !self.phi_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddDeadBreak", len)?;
        if self.from_block != 0 {
            struct_ser.serialize_field("fromBlock", &self.from_block)?;
        }
        if self.to_block != 0 {
            struct_ser.serialize_field("toBlock", &self.to_block)?;
        }
        if self.break_condition_value {
            struct_ser.serialize_field("breakConditionValue", &self.break_condition_value)?;
        }
        if !self.phi_id.is_empty() {
            struct_ser.serialize_field("phiId", &self.phi_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddDeadBreak {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "from_block",
            "fromBlock",
            "to_block",
            "toBlock",
            "break_condition_value",
            "breakConditionValue",
            "phi_id",
            "phiId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FromBlock,
            ToBlock,
            BreakConditionValue,
            PhiId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "fromBlock" | "from_block" => Ok(GeneratedField::FromBlock),
                            "toBlock" | "to_block" => Ok(GeneratedField::ToBlock),
                            "breakConditionValue" | "break_condition_value" => Ok(GeneratedField::BreakConditionValue),
                            "phiId" | "phi_id" => Ok(GeneratedField::PhiId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddDeadBreak;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddDeadBreak")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddDeadBreak, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut from_block__ = None;
                let mut to_block__ = None;
                let mut break_condition_value__ = None;
                let mut phi_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FromBlock => {
                            if from_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("fromBlock"));
                            }
                            from_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ToBlock => {
                            if to_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("toBlock"));
                            }
                            to_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::BreakConditionValue => {
                            if break_condition_value__.is_some() {
                                return Err(serde::de::Error::duplicate_field("breakConditionValue"));
                            }
                            break_condition_value__ = Some(map_.next_value()?);
                        }
                        GeneratedField::PhiId => {
                            if phi_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("phiId"));
                            }
                            phi_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationAddDeadBreak {
                    from_block: from_block__.unwrap_or_default(),
                    to_block: to_block__.unwrap_or_default(),
                    break_condition_value: break_condition_value__.unwrap_or_default(),
                    phi_id: phi_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddDeadBreak", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddDeadContinue {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.from_block != 0 {
            len += 1;
        }
        if self.continue_condition_value {
            len += 1;
        }
        if !self.phi_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddDeadContinue", len)?;
        if self.from_block != 0 {
            struct_ser.serialize_field("fromBlock", &self.from_block)?;
        }
        if self.continue_condition_value {
            struct_ser.serialize_field("continueConditionValue", &self.continue_condition_value)?;
        }
        if !self.phi_id.is_empty() {
            struct_ser.serialize_field("phiId", &self.phi_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddDeadContinue {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "from_block",
            "fromBlock",
            "continue_condition_value",
            "continueConditionValue",
            "phi_id",
            "phiId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FromBlock,
            ContinueConditionValue,
            PhiId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "fromBlock" | "from_block" => Ok(GeneratedField::FromBlock),
                            "continueConditionValue" | "continue_condition_value" => Ok(GeneratedField::ContinueConditionValue),
                            "phiId" | "phi_id" => Ok(GeneratedField::PhiId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddDeadContinue;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddDeadContinue")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddDeadContinue, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut from_block__ = None;
                let mut continue_condition_value__ = None;
                let mut phi_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FromBlock => {
                            if from_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("fromBlock"));
                            }
                            from_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ContinueConditionValue => {
                            if continue_condition_value__.is_some() {
                                return Err(serde::de::Error::duplicate_field("continueConditionValue"));
                            }
                            continue_condition_value__ = Some(map_.next_value()?);
                        }
                        GeneratedField::PhiId => {
                            if phi_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("phiId"));
                            }
                            phi_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationAddDeadContinue {
                    from_block: from_block__.unwrap_or_default(),
                    continue_condition_value: continue_condition_value__.unwrap_or_default(),
                    phi_id: phi_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddDeadContinue", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddEarlyTerminatorWrapper {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_fresh_id != 0 {
            len += 1;
        }
        if self.label_fresh_id != 0 {
            len += 1;
        }
        if self.opcode != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddEarlyTerminatorWrapper", len)?;
        if self.function_fresh_id != 0 {
            struct_ser.serialize_field("functionFreshId", &self.function_fresh_id)?;
        }
        if self.label_fresh_id != 0 {
            struct_ser.serialize_field("labelFreshId", &self.label_fresh_id)?;
        }
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddEarlyTerminatorWrapper {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_fresh_id",
            "functionFreshId",
            "label_fresh_id",
            "labelFreshId",
            "opcode",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionFreshId,
            LabelFreshId,
            Opcode,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionFreshId" | "function_fresh_id" => Ok(GeneratedField::FunctionFreshId),
                            "labelFreshId" | "label_fresh_id" => Ok(GeneratedField::LabelFreshId),
                            "opcode" => Ok(GeneratedField::Opcode),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddEarlyTerminatorWrapper;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddEarlyTerminatorWrapper")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddEarlyTerminatorWrapper, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_fresh_id__ = None;
                let mut label_fresh_id__ = None;
                let mut opcode__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionFreshId => {
                            if function_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionFreshId"));
                            }
                            function_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LabelFreshId => {
                            if label_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("labelFreshId"));
                            }
                            label_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddEarlyTerminatorWrapper {
                    function_fresh_id: function_fresh_id__.unwrap_or_default(),
                    label_fresh_id: label_fresh_id__.unwrap_or_default(),
                    opcode: opcode__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddEarlyTerminatorWrapper", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddFunction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if !self.instruction.is_empty() {
            len += 1;
        }
        if self.is_livesafe {
            len += 1;
        }
        if self.loop_limiter_variable_id != 0 {
            len += 1;
        }
        if self.loop_limit_constant_id != 0 {
            len += 1;
        }
        if !self.loop_limiter_info.is_empty() {
            len += 1;
        }
        if self.kill_unreachable_return_value_id != 0 {
            len += 1;
        }
        if !self.access_chain_clamping_info.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddFunction", len)?;
        if !self.instruction.is_empty() {
            struct_ser.serialize_field("instruction", &self.instruction)?;
        }
        if self.is_livesafe {
            struct_ser.serialize_field("isLivesafe", &self.is_livesafe)?;
        }
        if self.loop_limiter_variable_id != 0 {
            struct_ser.serialize_field("loopLimiterVariableId", &self.loop_limiter_variable_id)?;
        }
        if self.loop_limit_constant_id != 0 {
            struct_ser.serialize_field("loopLimitConstantId", &self.loop_limit_constant_id)?;
        }
        if !self.loop_limiter_info.is_empty() {
            struct_ser.serialize_field("loopLimiterInfo", &self.loop_limiter_info)?;
        }
        if self.kill_unreachable_return_value_id != 0 {
            struct_ser.serialize_field("killUnreachableReturnValueId", &self.kill_unreachable_return_value_id)?;
        }
        if !self.access_chain_clamping_info.is_empty() {
            struct_ser.serialize_field("accessChainClampingInfo", &self.access_chain_clamping_info)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddFunction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction",
            "is_livesafe",
            "isLivesafe",
            "loop_limiter_variable_id",
            "loopLimiterVariableId",
            "loop_limit_constant_id",
            "loopLimitConstantId",
            "loop_limiter_info",
            "loopLimiterInfo",
            "kill_unreachable_return_value_id",
            "killUnreachableReturnValueId",
            "access_chain_clamping_info",
            "accessChainClampingInfo",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Instruction,
            IsLivesafe,
            LoopLimiterVariableId,
            LoopLimitConstantId,
            LoopLimiterInfo,
            KillUnreachableReturnValueId,
            AccessChainClampingInfo,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instruction" => Ok(GeneratedField::Instruction),
                            "isLivesafe" | "is_livesafe" => Ok(GeneratedField::IsLivesafe),
                            "loopLimiterVariableId" | "loop_limiter_variable_id" => Ok(GeneratedField::LoopLimiterVariableId),
                            "loopLimitConstantId" | "loop_limit_constant_id" => Ok(GeneratedField::LoopLimitConstantId),
                            "loopLimiterInfo" | "loop_limiter_info" => Ok(GeneratedField::LoopLimiterInfo),
                            "killUnreachableReturnValueId" | "kill_unreachable_return_value_id" => Ok(GeneratedField::KillUnreachableReturnValueId),
                            "accessChainClampingInfo" | "access_chain_clamping_info" => Ok(GeneratedField::AccessChainClampingInfo),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddFunction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddFunction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddFunction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction__ = None;
                let mut is_livesafe__ = None;
                let mut loop_limiter_variable_id__ = None;
                let mut loop_limit_constant_id__ = None;
                let mut loop_limiter_info__ = None;
                let mut kill_unreachable_return_value_id__ = None;
                let mut access_chain_clamping_info__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Instruction => {
                            if instruction__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instruction"));
                            }
                            instruction__ = Some(map_.next_value()?);
                        }
                        GeneratedField::IsLivesafe => {
                            if is_livesafe__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isLivesafe"));
                            }
                            is_livesafe__ = Some(map_.next_value()?);
                        }
                        GeneratedField::LoopLimiterVariableId => {
                            if loop_limiter_variable_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopLimiterVariableId"));
                            }
                            loop_limiter_variable_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LoopLimitConstantId => {
                            if loop_limit_constant_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopLimitConstantId"));
                            }
                            loop_limit_constant_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LoopLimiterInfo => {
                            if loop_limiter_info__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopLimiterInfo"));
                            }
                            loop_limiter_info__ = Some(map_.next_value()?);
                        }
                        GeneratedField::KillUnreachableReturnValueId => {
                            if kill_unreachable_return_value_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("killUnreachableReturnValueId"));
                            }
                            kill_unreachable_return_value_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::AccessChainClampingInfo => {
                            if access_chain_clamping_info__.is_some() {
                                return Err(serde::de::Error::duplicate_field("accessChainClampingInfo"));
                            }
                            access_chain_clamping_info__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddFunction {
                    instruction: instruction__.unwrap_or_default(),
                    is_livesafe: is_livesafe__.unwrap_or_default(),
                    loop_limiter_variable_id: loop_limiter_variable_id__.unwrap_or_default(),
                    loop_limit_constant_id: loop_limit_constant_id__.unwrap_or_default(),
                    loop_limiter_info: loop_limiter_info__.unwrap_or_default(),
                    kill_unreachable_return_value_id: kill_unreachable_return_value_id__.unwrap_or_default(),
                    access_chain_clamping_info: access_chain_clamping_info__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddFunction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddGlobalUndef {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddGlobalUndef", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddGlobalUndef {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddGlobalUndef;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddGlobalUndef")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddGlobalUndef, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddGlobalUndef {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddGlobalUndef", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddGlobalVariable {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        if self.storage_class != 0 {
            len += 1;
        }
        if self.initializer_id != 0 {
            len += 1;
        }
        if self.value_is_irrelevant {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddGlobalVariable", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        if self.storage_class != 0 {
            struct_ser.serialize_field("storageClass", &self.storage_class)?;
        }
        if self.initializer_id != 0 {
            struct_ser.serialize_field("initializerId", &self.initializer_id)?;
        }
        if self.value_is_irrelevant {
            struct_ser.serialize_field("valueIsIrrelevant", &self.value_is_irrelevant)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddGlobalVariable {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
            "storage_class",
            "storageClass",
            "initializer_id",
            "initializerId",
            "value_is_irrelevant",
            "valueIsIrrelevant",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
            StorageClass,
            InitializerId,
            ValueIsIrrelevant,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            "storageClass" | "storage_class" => Ok(GeneratedField::StorageClass),
                            "initializerId" | "initializer_id" => Ok(GeneratedField::InitializerId),
                            "valueIsIrrelevant" | "value_is_irrelevant" => Ok(GeneratedField::ValueIsIrrelevant),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddGlobalVariable;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddGlobalVariable")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddGlobalVariable, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                let mut storage_class__ = None;
                let mut initializer_id__ = None;
                let mut value_is_irrelevant__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::StorageClass => {
                            if storage_class__.is_some() {
                                return Err(serde::de::Error::duplicate_field("storageClass"));
                            }
                            storage_class__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InitializerId => {
                            if initializer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("initializerId"));
                            }
                            initializer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ValueIsIrrelevant => {
                            if value_is_irrelevant__.is_some() {
                                return Err(serde::de::Error::duplicate_field("valueIsIrrelevant"));
                            }
                            value_is_irrelevant__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddGlobalVariable {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                    storage_class: storage_class__.unwrap_or_default(),
                    initializer_id: initializer_id__.unwrap_or_default(),
                    value_is_irrelevant: value_is_irrelevant__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddGlobalVariable", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddImageSampleUnusedComponents {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.coordinate_with_unused_components_id != 0 {
            len += 1;
        }
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddImageSampleUnusedComponents", len)?;
        if self.coordinate_with_unused_components_id != 0 {
            struct_ser.serialize_field("coordinateWithUnusedComponentsId", &self.coordinate_with_unused_components_id)?;
        }
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddImageSampleUnusedComponents {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "coordinate_with_unused_components_id",
            "coordinateWithUnusedComponentsId",
            "instruction_descriptor",
            "instructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            CoordinateWithUnusedComponentsId,
            InstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "coordinateWithUnusedComponentsId" | "coordinate_with_unused_components_id" => Ok(GeneratedField::CoordinateWithUnusedComponentsId),
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddImageSampleUnusedComponents;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddImageSampleUnusedComponents")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddImageSampleUnusedComponents, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut coordinate_with_unused_components_id__ = None;
                let mut instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::CoordinateWithUnusedComponentsId => {
                            if coordinate_with_unused_components_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("coordinateWithUnusedComponentsId"));
                            }
                            coordinate_with_unused_components_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationAddImageSampleUnusedComponents {
                    coordinate_with_unused_components_id: coordinate_with_unused_components_id__.unwrap_or_default(),
                    instruction_descriptor: instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddImageSampleUnusedComponents", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddLocalVariable {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        if self.function_id != 0 {
            len += 1;
        }
        if self.initializer_id != 0 {
            len += 1;
        }
        if self.value_is_irrelevant {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddLocalVariable", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        if self.function_id != 0 {
            struct_ser.serialize_field("functionId", &self.function_id)?;
        }
        if self.initializer_id != 0 {
            struct_ser.serialize_field("initializerId", &self.initializer_id)?;
        }
        if self.value_is_irrelevant {
            struct_ser.serialize_field("valueIsIrrelevant", &self.value_is_irrelevant)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddLocalVariable {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
            "function_id",
            "functionId",
            "initializer_id",
            "initializerId",
            "value_is_irrelevant",
            "valueIsIrrelevant",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
            FunctionId,
            InitializerId,
            ValueIsIrrelevant,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            "functionId" | "function_id" => Ok(GeneratedField::FunctionId),
                            "initializerId" | "initializer_id" => Ok(GeneratedField::InitializerId),
                            "valueIsIrrelevant" | "value_is_irrelevant" => Ok(GeneratedField::ValueIsIrrelevant),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddLocalVariable;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddLocalVariable")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddLocalVariable, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                let mut function_id__ = None;
                let mut initializer_id__ = None;
                let mut value_is_irrelevant__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FunctionId => {
                            if function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId"));
                            }
                            function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InitializerId => {
                            if initializer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("initializerId"));
                            }
                            initializer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ValueIsIrrelevant => {
                            if value_is_irrelevant__.is_some() {
                                return Err(serde::de::Error::duplicate_field("valueIsIrrelevant"));
                            }
                            value_is_irrelevant__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddLocalVariable {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                    function_id: function_id__.unwrap_or_default(),
                    initializer_id: initializer_id__.unwrap_or_default(),
                    value_is_irrelevant: value_is_irrelevant__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddLocalVariable", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddLoopPreheader {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.loop_header_block != 0 {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if !self.phi_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddLoopPreheader", len)?;
        if self.loop_header_block != 0 {
            struct_ser.serialize_field("loopHeaderBlock", &self.loop_header_block)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if !self.phi_id.is_empty() {
            struct_ser.serialize_field("phiId", &self.phi_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddLoopPreheader {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "loop_header_block",
            "loopHeaderBlock",
            "fresh_id",
            "freshId",
            "phi_id",
            "phiId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            LoopHeaderBlock,
            FreshId,
            PhiId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "loopHeaderBlock" | "loop_header_block" => Ok(GeneratedField::LoopHeaderBlock),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "phiId" | "phi_id" => Ok(GeneratedField::PhiId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddLoopPreheader;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddLoopPreheader")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddLoopPreheader, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut loop_header_block__ = None;
                let mut fresh_id__ = None;
                let mut phi_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::LoopHeaderBlock => {
                            if loop_header_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopHeaderBlock"));
                            }
                            loop_header_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PhiId => {
                            if phi_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("phiId"));
                            }
                            phi_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationAddLoopPreheader {
                    loop_header_block: loop_header_block__.unwrap_or_default(),
                    fresh_id: fresh_id__.unwrap_or_default(),
                    phi_id: phi_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddLoopPreheader", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddLoopToCreateIntConstantSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.constant_id != 0 {
            len += 1;
        }
        if self.initial_val_id != 0 {
            len += 1;
        }
        if self.step_val_id != 0 {
            len += 1;
        }
        if self.num_iterations_id != 0 {
            len += 1;
        }
        if self.block_after_loop_id != 0 {
            len += 1;
        }
        if self.syn_id != 0 {
            len += 1;
        }
        if self.loop_id != 0 {
            len += 1;
        }
        if self.ctr_id != 0 {
            len += 1;
        }
        if self.temp_id != 0 {
            len += 1;
        }
        if self.eventual_syn_id != 0 {
            len += 1;
        }
        if self.incremented_ctr_id != 0 {
            len += 1;
        }
        if self.cond_id != 0 {
            len += 1;
        }
        if self.additional_block_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddLoopToCreateIntConstantSynonym", len)?;
        if self.constant_id != 0 {
            struct_ser.serialize_field("constantId", &self.constant_id)?;
        }
        if self.initial_val_id != 0 {
            struct_ser.serialize_field("initialValId", &self.initial_val_id)?;
        }
        if self.step_val_id != 0 {
            struct_ser.serialize_field("stepValId", &self.step_val_id)?;
        }
        if self.num_iterations_id != 0 {
            struct_ser.serialize_field("numIterationsId", &self.num_iterations_id)?;
        }
        if self.block_after_loop_id != 0 {
            struct_ser.serialize_field("blockAfterLoopId", &self.block_after_loop_id)?;
        }
        if self.syn_id != 0 {
            struct_ser.serialize_field("synId", &self.syn_id)?;
        }
        if self.loop_id != 0 {
            struct_ser.serialize_field("loopId", &self.loop_id)?;
        }
        if self.ctr_id != 0 {
            struct_ser.serialize_field("ctrId", &self.ctr_id)?;
        }
        if self.temp_id != 0 {
            struct_ser.serialize_field("tempId", &self.temp_id)?;
        }
        if self.eventual_syn_id != 0 {
            struct_ser.serialize_field("eventualSynId", &self.eventual_syn_id)?;
        }
        if self.incremented_ctr_id != 0 {
            struct_ser.serialize_field("incrementedCtrId", &self.incremented_ctr_id)?;
        }
        if self.cond_id != 0 {
            struct_ser.serialize_field("condId", &self.cond_id)?;
        }
        if self.additional_block_id != 0 {
            struct_ser.serialize_field("additionalBlockId", &self.additional_block_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddLoopToCreateIntConstantSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "constant_id",
            "constantId",
            "initial_val_id",
            "initialValId",
            "step_val_id",
            "stepValId",
            "num_iterations_id",
            "numIterationsId",
            "block_after_loop_id",
            "blockAfterLoopId",
            "syn_id",
            "synId",
            "loop_id",
            "loopId",
            "ctr_id",
            "ctrId",
            "temp_id",
            "tempId",
            "eventual_syn_id",
            "eventualSynId",
            "incremented_ctr_id",
            "incrementedCtrId",
            "cond_id",
            "condId",
            "additional_block_id",
            "additionalBlockId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ConstantId,
            InitialValId,
            StepValId,
            NumIterationsId,
            BlockAfterLoopId,
            SynId,
            LoopId,
            CtrId,
            TempId,
            EventualSynId,
            IncrementedCtrId,
            CondId,
            AdditionalBlockId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "constantId" | "constant_id" => Ok(GeneratedField::ConstantId),
                            "initialValId" | "initial_val_id" => Ok(GeneratedField::InitialValId),
                            "stepValId" | "step_val_id" => Ok(GeneratedField::StepValId),
                            "numIterationsId" | "num_iterations_id" => Ok(GeneratedField::NumIterationsId),
                            "blockAfterLoopId" | "block_after_loop_id" => Ok(GeneratedField::BlockAfterLoopId),
                            "synId" | "syn_id" => Ok(GeneratedField::SynId),
                            "loopId" | "loop_id" => Ok(GeneratedField::LoopId),
                            "ctrId" | "ctr_id" => Ok(GeneratedField::CtrId),
                            "tempId" | "temp_id" => Ok(GeneratedField::TempId),
                            "eventualSynId" | "eventual_syn_id" => Ok(GeneratedField::EventualSynId),
                            "incrementedCtrId" | "incremented_ctr_id" => Ok(GeneratedField::IncrementedCtrId),
                            "condId" | "cond_id" => Ok(GeneratedField::CondId),
                            "additionalBlockId" | "additional_block_id" => Ok(GeneratedField::AdditionalBlockId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddLoopToCreateIntConstantSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddLoopToCreateIntConstantSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddLoopToCreateIntConstantSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut constant_id__ = None;
                let mut initial_val_id__ = None;
                let mut step_val_id__ = None;
                let mut num_iterations_id__ = None;
                let mut block_after_loop_id__ = None;
                let mut syn_id__ = None;
                let mut loop_id__ = None;
                let mut ctr_id__ = None;
                let mut temp_id__ = None;
                let mut eventual_syn_id__ = None;
                let mut incremented_ctr_id__ = None;
                let mut cond_id__ = None;
                let mut additional_block_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ConstantId => {
                            if constant_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constantId"));
                            }
                            constant_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InitialValId => {
                            if initial_val_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("initialValId"));
                            }
                            initial_val_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::StepValId => {
                            if step_val_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("stepValId"));
                            }
                            step_val_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NumIterationsId => {
                            if num_iterations_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("numIterationsId"));
                            }
                            num_iterations_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::BlockAfterLoopId => {
                            if block_after_loop_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockAfterLoopId"));
                            }
                            block_after_loop_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SynId => {
                            if syn_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("synId"));
                            }
                            syn_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LoopId => {
                            if loop_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopId"));
                            }
                            loop_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CtrId => {
                            if ctr_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("ctrId"));
                            }
                            ctr_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TempId => {
                            if temp_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("tempId"));
                            }
                            temp_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::EventualSynId => {
                            if eventual_syn_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("eventualSynId"));
                            }
                            eventual_syn_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IncrementedCtrId => {
                            if incremented_ctr_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("incrementedCtrId"));
                            }
                            incremented_ctr_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CondId => {
                            if cond_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("condId"));
                            }
                            cond_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::AdditionalBlockId => {
                            if additional_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("additionalBlockId"));
                            }
                            additional_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddLoopToCreateIntConstantSynonym {
                    constant_id: constant_id__.unwrap_or_default(),
                    initial_val_id: initial_val_id__.unwrap_or_default(),
                    step_val_id: step_val_id__.unwrap_or_default(),
                    num_iterations_id: num_iterations_id__.unwrap_or_default(),
                    block_after_loop_id: block_after_loop_id__.unwrap_or_default(),
                    syn_id: syn_id__.unwrap_or_default(),
                    loop_id: loop_id__.unwrap_or_default(),
                    ctr_id: ctr_id__.unwrap_or_default(),
                    temp_id: temp_id__.unwrap_or_default(),
                    eventual_syn_id: eventual_syn_id__.unwrap_or_default(),
                    incremented_ctr_id: incremented_ctr_id__.unwrap_or_default(),
                    cond_id: cond_id__.unwrap_or_default(),
                    additional_block_id: additional_block_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddLoopToCreateIntConstantSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddNoContractionDecoration {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.result_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddNoContractionDecoration", len)?;
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddNoContractionDecoration {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "result_id",
            "resultId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ResultId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddNoContractionDecoration;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddNoContractionDecoration")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddNoContractionDecoration, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut result_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddNoContractionDecoration {
                    result_id: result_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddNoContractionDecoration", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddOpPhiSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        if !self.pred_to_id.is_empty() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddOpPhiSynonym", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        if !self.pred_to_id.is_empty() {
            struct_ser.serialize_field("predToId", &self.pred_to_id)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddOpPhiSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
            "pred_to_id",
            "predToId",
            "fresh_id",
            "freshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
            PredToId,
            FreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            "predToId" | "pred_to_id" => Ok(GeneratedField::PredToId),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddOpPhiSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddOpPhiSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddOpPhiSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                let mut pred_to_id__ = None;
                let mut fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PredToId => {
                            if pred_to_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("predToId"));
                            }
                            pred_to_id__ = Some(map_.next_value()?);
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddOpPhiSynonym {
                    block_id: block_id__.unwrap_or_default(),
                    pred_to_id: pred_to_id__.unwrap_or_default(),
                    fresh_id: fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddOpPhiSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddParameter {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_id != 0 {
            len += 1;
        }
        if self.parameter_fresh_id != 0 {
            len += 1;
        }
        if self.parameter_type_id != 0 {
            len += 1;
        }
        if !self.call_parameter_ids.is_empty() {
            len += 1;
        }
        if self.function_type_fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddParameter", len)?;
        if self.function_id != 0 {
            struct_ser.serialize_field("functionId", &self.function_id)?;
        }
        if self.parameter_fresh_id != 0 {
            struct_ser.serialize_field("parameterFreshId", &self.parameter_fresh_id)?;
        }
        if self.parameter_type_id != 0 {
            struct_ser.serialize_field("parameterTypeId", &self.parameter_type_id)?;
        }
        if !self.call_parameter_ids.is_empty() {
            struct_ser.serialize_field("callParameterIds", &self.call_parameter_ids)?;
        }
        if self.function_type_fresh_id != 0 {
            struct_ser.serialize_field("functionTypeFreshId", &self.function_type_fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddParameter {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_id",
            "functionId",
            "parameter_fresh_id",
            "parameterFreshId",
            "parameter_type_id",
            "parameterTypeId",
            "call_parameter_ids",
            "callParameterIds",
            "function_type_fresh_id",
            "functionTypeFreshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionId,
            ParameterFreshId,
            ParameterTypeId,
            CallParameterIds,
            FunctionTypeFreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionId" | "function_id" => Ok(GeneratedField::FunctionId),
                            "parameterFreshId" | "parameter_fresh_id" => Ok(GeneratedField::ParameterFreshId),
                            "parameterTypeId" | "parameter_type_id" => Ok(GeneratedField::ParameterTypeId),
                            "callParameterIds" | "call_parameter_ids" => Ok(GeneratedField::CallParameterIds),
                            "functionTypeFreshId" | "function_type_fresh_id" => Ok(GeneratedField::FunctionTypeFreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddParameter;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddParameter")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddParameter, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_id__ = None;
                let mut parameter_fresh_id__ = None;
                let mut parameter_type_id__ = None;
                let mut call_parameter_ids__ = None;
                let mut function_type_fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionId => {
                            if function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId"));
                            }
                            function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ParameterFreshId => {
                            if parameter_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("parameterFreshId"));
                            }
                            parameter_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ParameterTypeId => {
                            if parameter_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("parameterTypeId"));
                            }
                            parameter_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CallParameterIds => {
                            if call_parameter_ids__.is_some() {
                                return Err(serde::de::Error::duplicate_field("callParameterIds"));
                            }
                            call_parameter_ids__ = Some(map_.next_value()?);
                        }
                        GeneratedField::FunctionTypeFreshId => {
                            if function_type_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionTypeFreshId"));
                            }
                            function_type_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddParameter {
                    function_id: function_id__.unwrap_or_default(),
                    parameter_fresh_id: parameter_fresh_id__.unwrap_or_default(),
                    parameter_type_id: parameter_type_id__.unwrap_or_default(),
                    call_parameter_ids: call_parameter_ids__.unwrap_or_default(),
                    function_type_fresh_id: function_type_fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddParameter", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddRelaxedDecoration {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.result_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddRelaxedDecoration", len)?;
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddRelaxedDecoration {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "result_id",
            "resultId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ResultId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddRelaxedDecoration;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddRelaxedDecoration")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddRelaxedDecoration, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut result_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddRelaxedDecoration {
                    result_id: result_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddRelaxedDecoration", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddSpecConstantOp {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.type_id != 0 {
            len += 1;
        }
        if self.opcode != 0 {
            len += 1;
        }
        if !self.operand.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddSpecConstantOp", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.type_id != 0 {
            struct_ser.serialize_field("typeId", &self.type_id)?;
        }
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        if !self.operand.is_empty() {
            struct_ser.serialize_field("operand", &self.operand)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddSpecConstantOp {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "type_id",
            "typeId",
            "opcode",
            "operand",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            TypeId,
            Opcode,
            Operand,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "typeId" | "type_id" => Ok(GeneratedField::TypeId),
                            "opcode" => Ok(GeneratedField::Opcode),
                            "operand" => Ok(GeneratedField::Operand),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddSpecConstantOp;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddSpecConstantOp")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddSpecConstantOp, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut type_id__ = None;
                let mut opcode__ = None;
                let mut operand__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TypeId => {
                            if type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("typeId"));
                            }
                            type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Operand => {
                            if operand__.is_some() {
                                return Err(serde::de::Error::duplicate_field("operand"));
                            }
                            operand__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddSpecConstantOp {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    type_id: type_id__.unwrap_or_default(),
                    opcode: opcode__.unwrap_or_default(),
                    operand: operand__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddSpecConstantOp", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.result_id != 0 {
            len += 1;
        }
        if self.synonym_type != 0 {
            len += 1;
        }
        if self.synonym_fresh_id != 0 {
            len += 1;
        }
        if self.insert_before.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddSynonym", len)?;
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        if self.synonym_type != 0 {
            let v = transformation_add_synonym::SynonymType::try_from(self.synonym_type)
                .map_or(self.synonym_type.into(), |known| serde_json::json!(known));
            struct_ser.serialize_field("synonymType", &v)?;
        }
        if self.synonym_fresh_id != 0 {
            struct_ser.serialize_field("synonymFreshId", &self.synonym_fresh_id)?;
        }
        if let Some(v) = self.insert_before.as_ref() {
            struct_ser.serialize_field("insertBefore", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "result_id",
            "resultId",
            "synonym_type",
            "synonymType",
            "synonym_fresh_id",
            "synonymFreshId",
            "insert_before",
            "insertBefore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ResultId,
            SynonymType,
            SynonymFreshId,
            InsertBefore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            "synonymType" | "synonym_type" => Ok(GeneratedField::SynonymType),
                            "synonymFreshId" | "synonym_fresh_id" => Ok(GeneratedField::SynonymFreshId),
                            "insertBefore" | "insert_before" => Ok(GeneratedField::InsertBefore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut result_id__ = None;
                let mut synonym_type__ = None;
                let mut synonym_fresh_id__ = None;
                let mut insert_before__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SynonymType => {
                            if synonym_type__.is_some() {
                                return Err(serde::de::Error::duplicate_field("synonymType"));
                            }
                            synonym_type__ = Some(map_.next_value::<transformation_add_synonym::SynonymType>()? as i32);
                        }
                        GeneratedField::SynonymFreshId => {
                            if synonym_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("synonymFreshId"));
                            }
                            synonym_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InsertBefore => {
                            if insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("insertBefore"));
                            }
                            insert_before__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationAddSynonym {
                    result_id: result_id__.unwrap_or_default(),
                    synonym_type: synonym_type__.unwrap_or_default(),
                    synonym_fresh_id: synonym_fresh_id__.unwrap_or_default(),
                    insert_before: insert_before__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for transformation_add_synonym::SynonymType {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        let variant = match self {
            Self::AddZero => "ADD_ZERO",
            Self::SubZero => "SUB_ZERO",
            Self::MulOne => "MUL_ONE",
            Self::CopyObject => "COPY_OBJECT",
            Self::LogicalOr => "LOGICAL_OR",
            Self::LogicalAnd => "LOGICAL_AND",
            Self::BitwiseOr => "BITWISE_OR",
            Self::BitwiseXor => "BITWISE_XOR",
        };
        serializer.serialize_str(variant)
    }
}
impl<'de> serde::Deserialize<'de> for transformation_add_synonym::SynonymType {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "ADD_ZERO",
            "SUB_ZERO",
            "MUL_ONE",
            "COPY_OBJECT",
            "LOGICAL_OR",
            "LOGICAL_AND",
            "BITWISE_OR",
            "BITWISE_XOR",
        ];

        struct GeneratedVisitor;

        impl serde::de::Visitor<'_> for GeneratedVisitor {
            type Value = transformation_add_synonym::SynonymType;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(formatter, "expected one of: {:?}", &FIELDS)
            }

            fn visit_i64<E>(self, v: i64) -> std::result::Result<Self::Value, E>
            where
                E: serde::de::Error,
            {
                i32::try_from(v)
                    .ok()
                    .and_then(|x| x.try_into().ok())
                    .ok_or_else(|| {
                        serde::de::Error::invalid_value(serde::de::Unexpected::Signed(v), &self)
                    })
            }

            fn visit_u64<E>(self, v: u64) -> std::result::Result<Self::Value, E>
            where
                E: serde::de::Error,
            {
                i32::try_from(v)
                    .ok()
                    .and_then(|x| x.try_into().ok())
                    .ok_or_else(|| {
                        serde::de::Error::invalid_value(serde::de::Unexpected::Unsigned(v), &self)
                    })
            }

            fn visit_str<E>(self, value: &str) -> std::result::Result<Self::Value, E>
            where
                E: serde::de::Error,
            {
                match value {
                    "ADD_ZERO" => Ok(transformation_add_synonym::SynonymType::AddZero),
                    "SUB_ZERO" => Ok(transformation_add_synonym::SynonymType::SubZero),
                    "MUL_ONE" => Ok(transformation_add_synonym::SynonymType::MulOne),
                    "COPY_OBJECT" => Ok(transformation_add_synonym::SynonymType::CopyObject),
                    "LOGICAL_OR" => Ok(transformation_add_synonym::SynonymType::LogicalOr),
                    "LOGICAL_AND" => Ok(transformation_add_synonym::SynonymType::LogicalAnd),
                    "BITWISE_OR" => Ok(transformation_add_synonym::SynonymType::BitwiseOr),
                    "BITWISE_XOR" => Ok(transformation_add_synonym::SynonymType::BitwiseXor),
                    _ => Err(serde::de::Error::unknown_variant(value, FIELDS)),
                }
            }
        }
        deserializer.deserialize_any(GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeArray {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.element_type_id != 0 {
            len += 1;
        }
        if self.size_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeArray", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.element_type_id != 0 {
            struct_ser.serialize_field("elementTypeId", &self.element_type_id)?;
        }
        if self.size_id != 0 {
            struct_ser.serialize_field("sizeId", &self.size_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeArray {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "element_type_id",
            "elementTypeId",
            "size_id",
            "sizeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            ElementTypeId,
            SizeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "elementTypeId" | "element_type_id" => Ok(GeneratedField::ElementTypeId),
                            "sizeId" | "size_id" => Ok(GeneratedField::SizeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeArray;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeArray")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeArray, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut element_type_id__ = None;
                let mut size_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ElementTypeId => {
                            if element_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("elementTypeId"));
                            }
                            element_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SizeId => {
                            if size_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("sizeId"));
                            }
                            size_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeArray {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    element_type_id: element_type_id__.unwrap_or_default(),
                    size_id: size_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeArray", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeBoolean {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeBoolean", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeBoolean {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeBoolean;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeBoolean")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeBoolean, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeBoolean {
                    fresh_id: fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeBoolean", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeFloat {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.width != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeFloat", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.width != 0 {
            struct_ser.serialize_field("width", &self.width)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeFloat {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "width",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            Width,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "width" => Ok(GeneratedField::Width),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeFloat;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeFloat")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeFloat, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut width__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Width => {
                            if width__.is_some() {
                                return Err(serde::de::Error::duplicate_field("width"));
                            }
                            width__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeFloat {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    width: width__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeFloat", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeFunction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.return_type_id != 0 {
            len += 1;
        }
        if !self.argument_type_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeFunction", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.return_type_id != 0 {
            struct_ser.serialize_field("returnTypeId", &self.return_type_id)?;
        }
        if !self.argument_type_id.is_empty() {
            struct_ser.serialize_field("argumentTypeId", &self.argument_type_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeFunction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "return_type_id",
            "returnTypeId",
            "argument_type_id",
            "argumentTypeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            ReturnTypeId,
            ArgumentTypeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "returnTypeId" | "return_type_id" => Ok(GeneratedField::ReturnTypeId),
                            "argumentTypeId" | "argument_type_id" => Ok(GeneratedField::ArgumentTypeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeFunction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeFunction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeFunction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut return_type_id__ = None;
                let mut argument_type_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ReturnTypeId => {
                            if return_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("returnTypeId"));
                            }
                            return_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ArgumentTypeId => {
                            if argument_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("argumentTypeId"));
                            }
                            argument_type_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeFunction {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    return_type_id: return_type_id__.unwrap_or_default(),
                    argument_type_id: argument_type_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeFunction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeInt {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.width != 0 {
            len += 1;
        }
        if self.is_signed {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeInt", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.width != 0 {
            struct_ser.serialize_field("width", &self.width)?;
        }
        if self.is_signed {
            struct_ser.serialize_field("isSigned", &self.is_signed)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeInt {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "width",
            "is_signed",
            "isSigned",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            Width,
            IsSigned,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "width" => Ok(GeneratedField::Width),
                            "isSigned" | "is_signed" => Ok(GeneratedField::IsSigned),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeInt;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeInt")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeInt, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut width__ = None;
                let mut is_signed__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Width => {
                            if width__.is_some() {
                                return Err(serde::de::Error::duplicate_field("width"));
                            }
                            width__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IsSigned => {
                            if is_signed__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isSigned"));
                            }
                            is_signed__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationAddTypeInt {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    width: width__.unwrap_or_default(),
                    is_signed: is_signed__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeInt", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeMatrix {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.column_type_id != 0 {
            len += 1;
        }
        if self.column_count != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeMatrix", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.column_type_id != 0 {
            struct_ser.serialize_field("columnTypeId", &self.column_type_id)?;
        }
        if self.column_count != 0 {
            struct_ser.serialize_field("columnCount", &self.column_count)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeMatrix {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "column_type_id",
            "columnTypeId",
            "column_count",
            "columnCount",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            ColumnTypeId,
            ColumnCount,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "columnTypeId" | "column_type_id" => Ok(GeneratedField::ColumnTypeId),
                            "columnCount" | "column_count" => Ok(GeneratedField::ColumnCount),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeMatrix;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeMatrix")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeMatrix, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut column_type_id__ = None;
                let mut column_count__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ColumnTypeId => {
                            if column_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("columnTypeId"));
                            }
                            column_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ColumnCount => {
                            if column_count__.is_some() {
                                return Err(serde::de::Error::duplicate_field("columnCount"));
                            }
                            column_count__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeMatrix {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    column_type_id: column_type_id__.unwrap_or_default(),
                    column_count: column_count__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeMatrix", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypePointer {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.storage_class != 0 {
            len += 1;
        }
        if self.base_type_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypePointer", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.storage_class != 0 {
            struct_ser.serialize_field("storageClass", &self.storage_class)?;
        }
        if self.base_type_id != 0 {
            struct_ser.serialize_field("baseTypeId", &self.base_type_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypePointer {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "storage_class",
            "storageClass",
            "base_type_id",
            "baseTypeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            StorageClass,
            BaseTypeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "storageClass" | "storage_class" => Ok(GeneratedField::StorageClass),
                            "baseTypeId" | "base_type_id" => Ok(GeneratedField::BaseTypeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypePointer;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypePointer")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypePointer, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut storage_class__ = None;
                let mut base_type_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::StorageClass => {
                            if storage_class__.is_some() {
                                return Err(serde::de::Error::duplicate_field("storageClass"));
                            }
                            storage_class__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::BaseTypeId => {
                            if base_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("baseTypeId"));
                            }
                            base_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypePointer {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    storage_class: storage_class__.unwrap_or_default(),
                    base_type_id: base_type_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypePointer", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeStruct {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if !self.member_type_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeStruct", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if !self.member_type_id.is_empty() {
            struct_ser.serialize_field("memberTypeId", &self.member_type_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeStruct {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "member_type_id",
            "memberTypeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            MemberTypeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "memberTypeId" | "member_type_id" => Ok(GeneratedField::MemberTypeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeStruct;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeStruct")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeStruct, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut member_type_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::MemberTypeId => {
                            if member_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memberTypeId"));
                            }
                            member_type_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeStruct {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    member_type_id: member_type_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeStruct", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAddTypeVector {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.component_type_id != 0 {
            len += 1;
        }
        if self.component_count != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeVector", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.component_type_id != 0 {
            struct_ser.serialize_field("componentTypeId", &self.component_type_id)?;
        }
        if self.component_count != 0 {
            struct_ser.serialize_field("componentCount", &self.component_count)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAddTypeVector {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "component_type_id",
            "componentTypeId",
            "component_count",
            "componentCount",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            ComponentTypeId,
            ComponentCount,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "componentTypeId" | "component_type_id" => Ok(GeneratedField::ComponentTypeId),
                            "componentCount" | "component_count" => Ok(GeneratedField::ComponentCount),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAddTypeVector;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAddTypeVector")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAddTypeVector, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut component_type_id__ = None;
                let mut component_count__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ComponentTypeId => {
                            if component_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("componentTypeId"));
                            }
                            component_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ComponentCount => {
                            if component_count__.is_some() {
                                return Err(serde::de::Error::duplicate_field("componentCount"));
                            }
                            component_count__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationAddTypeVector {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    component_type_id: component_type_id__.unwrap_or_default(),
                    component_count: component_count__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAddTypeVector", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationAdjustBranchWeights {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        if self.branch_weights.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationAdjustBranchWeights", len)?;
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        if let Some(v) = self.branch_weights.as_ref() {
            struct_ser.serialize_field("branchWeights", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationAdjustBranchWeights {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_descriptor",
            "instructionDescriptor",
            "branch_weights",
            "branchWeights",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionDescriptor,
            BranchWeights,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            "branchWeights" | "branch_weights" => Ok(GeneratedField::BranchWeights),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationAdjustBranchWeights;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationAdjustBranchWeights")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationAdjustBranchWeights, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_descriptor__ = None;
                let mut branch_weights__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::BranchWeights => {
                            if branch_weights__.is_some() {
                                return Err(serde::de::Error::duplicate_field("branchWeights"));
                            }
                            branch_weights__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationAdjustBranchWeights {
                    instruction_descriptor: instruction_descriptor__,
                    branch_weights: branch_weights__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationAdjustBranchWeights", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationCompositeConstruct {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.composite_type_id != 0 {
            len += 1;
        }
        if !self.component.is_empty() {
            len += 1;
        }
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationCompositeConstruct", len)?;
        if self.composite_type_id != 0 {
            struct_ser.serialize_field("compositeTypeId", &self.composite_type_id)?;
        }
        if !self.component.is_empty() {
            struct_ser.serialize_field("component", &self.component)?;
        }
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationCompositeConstruct {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "composite_type_id",
            "compositeTypeId",
            "component",
            "instruction_to_insert_before",
            "instructionToInsertBefore",
            "fresh_id",
            "freshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            CompositeTypeId,
            Component,
            InstructionToInsertBefore,
            FreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "compositeTypeId" | "composite_type_id" => Ok(GeneratedField::CompositeTypeId),
                            "component" => Ok(GeneratedField::Component),
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationCompositeConstruct;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationCompositeConstruct")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationCompositeConstruct, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut composite_type_id__ = None;
                let mut component__ = None;
                let mut instruction_to_insert_before__ = None;
                let mut fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::CompositeTypeId => {
                            if composite_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compositeTypeId"));
                            }
                            composite_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Component => {
                            if component__.is_some() {
                                return Err(serde::de::Error::duplicate_field("component"));
                            }
                            component__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationCompositeConstruct {
                    composite_type_id: composite_type_id__.unwrap_or_default(),
                    component: component__.unwrap_or_default(),
                    instruction_to_insert_before: instruction_to_insert_before__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationCompositeConstruct", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationCompositeExtract {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.composite_id != 0 {
            len += 1;
        }
        if !self.index.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationCompositeExtract", len)?;
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.composite_id != 0 {
            struct_ser.serialize_field("compositeId", &self.composite_id)?;
        }
        if !self.index.is_empty() {
            struct_ser.serialize_field("index", &self.index)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationCompositeExtract {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_to_insert_before",
            "instructionToInsertBefore",
            "fresh_id",
            "freshId",
            "composite_id",
            "compositeId",
            "index",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionToInsertBefore,
            FreshId,
            CompositeId,
            Index,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "compositeId" | "composite_id" => Ok(GeneratedField::CompositeId),
                            "index" => Ok(GeneratedField::Index),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationCompositeExtract;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationCompositeExtract")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationCompositeExtract, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_to_insert_before__ = None;
                let mut fresh_id__ = None;
                let mut composite_id__ = None;
                let mut index__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CompositeId => {
                            if composite_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compositeId"));
                            }
                            composite_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Index => {
                            if index__.is_some() {
                                return Err(serde::de::Error::duplicate_field("index"));
                            }
                            index__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationCompositeExtract {
                    instruction_to_insert_before: instruction_to_insert_before__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                    composite_id: composite_id__.unwrap_or_default(),
                    index: index__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationCompositeExtract", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationCompositeInsert {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.composite_id != 0 {
            len += 1;
        }
        if self.object_id != 0 {
            len += 1;
        }
        if !self.index.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationCompositeInsert", len)?;
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.composite_id != 0 {
            struct_ser.serialize_field("compositeId", &self.composite_id)?;
        }
        if self.object_id != 0 {
            struct_ser.serialize_field("objectId", &self.object_id)?;
        }
        if !self.index.is_empty() {
            struct_ser.serialize_field("index", &self.index)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationCompositeInsert {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_to_insert_before",
            "instructionToInsertBefore",
            "fresh_id",
            "freshId",
            "composite_id",
            "compositeId",
            "object_id",
            "objectId",
            "index",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionToInsertBefore,
            FreshId,
            CompositeId,
            ObjectId,
            Index,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "compositeId" | "composite_id" => Ok(GeneratedField::CompositeId),
                            "objectId" | "object_id" => Ok(GeneratedField::ObjectId),
                            "index" => Ok(GeneratedField::Index),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationCompositeInsert;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationCompositeInsert")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationCompositeInsert, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_to_insert_before__ = None;
                let mut fresh_id__ = None;
                let mut composite_id__ = None;
                let mut object_id__ = None;
                let mut index__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CompositeId => {
                            if composite_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("compositeId"));
                            }
                            composite_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ObjectId => {
                            if object_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("objectId"));
                            }
                            object_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Index => {
                            if index__.is_some() {
                                return Err(serde::de::Error::duplicate_field("index"));
                            }
                            index__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationCompositeInsert {
                    instruction_to_insert_before: instruction_to_insert_before__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                    composite_id: composite_id__.unwrap_or_default(),
                    object_id: object_id__.unwrap_or_default(),
                    index: index__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationCompositeInsert", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationComputeDataSynonymFactClosure {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.maximum_equivalence_class_size != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationComputeDataSynonymFactClosure", len)?;
        if self.maximum_equivalence_class_size != 0 {
            struct_ser.serialize_field("maximumEquivalenceClassSize", &self.maximum_equivalence_class_size)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationComputeDataSynonymFactClosure {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "maximum_equivalence_class_size",
            "maximumEquivalenceClassSize",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            MaximumEquivalenceClassSize,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "maximumEquivalenceClassSize" | "maximum_equivalence_class_size" => Ok(GeneratedField::MaximumEquivalenceClassSize),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationComputeDataSynonymFactClosure;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationComputeDataSynonymFactClosure")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationComputeDataSynonymFactClosure, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut maximum_equivalence_class_size__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::MaximumEquivalenceClassSize => {
                            if maximum_equivalence_class_size__.is_some() {
                                return Err(serde::de::Error::duplicate_field("maximumEquivalenceClassSize"));
                            }
                            maximum_equivalence_class_size__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationComputeDataSynonymFactClosure {
                    maximum_equivalence_class_size: maximum_equivalence_class_size__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationComputeDataSynonymFactClosure", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationDuplicateRegionWithSelection {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.new_entry_fresh_id != 0 {
            len += 1;
        }
        if self.condition_id != 0 {
            len += 1;
        }
        if self.merge_label_fresh_id != 0 {
            len += 1;
        }
        if self.entry_block_id != 0 {
            len += 1;
        }
        if self.exit_block_id != 0 {
            len += 1;
        }
        if !self.original_label_to_duplicate_label.is_empty() {
            len += 1;
        }
        if !self.original_id_to_duplicate_id.is_empty() {
            len += 1;
        }
        if !self.original_id_to_phi_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationDuplicateRegionWithSelection", len)?;
        if self.new_entry_fresh_id != 0 {
            struct_ser.serialize_field("newEntryFreshId", &self.new_entry_fresh_id)?;
        }
        if self.condition_id != 0 {
            struct_ser.serialize_field("conditionId", &self.condition_id)?;
        }
        if self.merge_label_fresh_id != 0 {
            struct_ser.serialize_field("mergeLabelFreshId", &self.merge_label_fresh_id)?;
        }
        if self.entry_block_id != 0 {
            struct_ser.serialize_field("entryBlockId", &self.entry_block_id)?;
        }
        if self.exit_block_id != 0 {
            struct_ser.serialize_field("exitBlockId", &self.exit_block_id)?;
        }
        if !self.original_label_to_duplicate_label.is_empty() {
            struct_ser.serialize_field("originalLabelToDuplicateLabel", &self.original_label_to_duplicate_label)?;
        }
        if !self.original_id_to_duplicate_id.is_empty() {
            struct_ser.serialize_field("originalIdToDuplicateId", &self.original_id_to_duplicate_id)?;
        }
        if !self.original_id_to_phi_id.is_empty() {
            struct_ser.serialize_field("originalIdToPhiId", &self.original_id_to_phi_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationDuplicateRegionWithSelection {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "new_entry_fresh_id",
            "newEntryFreshId",
            "condition_id",
            "conditionId",
            "merge_label_fresh_id",
            "mergeLabelFreshId",
            "entry_block_id",
            "entryBlockId",
            "exit_block_id",
            "exitBlockId",
            "original_label_to_duplicate_label",
            "originalLabelToDuplicateLabel",
            "original_id_to_duplicate_id",
            "originalIdToDuplicateId",
            "original_id_to_phi_id",
            "originalIdToPhiId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            NewEntryFreshId,
            ConditionId,
            MergeLabelFreshId,
            EntryBlockId,
            ExitBlockId,
            OriginalLabelToDuplicateLabel,
            OriginalIdToDuplicateId,
            OriginalIdToPhiId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "newEntryFreshId" | "new_entry_fresh_id" => Ok(GeneratedField::NewEntryFreshId),
                            "conditionId" | "condition_id" => Ok(GeneratedField::ConditionId),
                            "mergeLabelFreshId" | "merge_label_fresh_id" => Ok(GeneratedField::MergeLabelFreshId),
                            "entryBlockId" | "entry_block_id" => Ok(GeneratedField::EntryBlockId),
                            "exitBlockId" | "exit_block_id" => Ok(GeneratedField::ExitBlockId),
                            "originalLabelToDuplicateLabel" | "original_label_to_duplicate_label" => Ok(GeneratedField::OriginalLabelToDuplicateLabel),
                            "originalIdToDuplicateId" | "original_id_to_duplicate_id" => Ok(GeneratedField::OriginalIdToDuplicateId),
                            "originalIdToPhiId" | "original_id_to_phi_id" => Ok(GeneratedField::OriginalIdToPhiId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationDuplicateRegionWithSelection;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationDuplicateRegionWithSelection")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationDuplicateRegionWithSelection, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut new_entry_fresh_id__ = None;
                let mut condition_id__ = None;
                let mut merge_label_fresh_id__ = None;
                let mut entry_block_id__ = None;
                let mut exit_block_id__ = None;
                let mut original_label_to_duplicate_label__ = None;
                let mut original_id_to_duplicate_id__ = None;
                let mut original_id_to_phi_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::NewEntryFreshId => {
                            if new_entry_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newEntryFreshId"));
                            }
                            new_entry_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ConditionId => {
                            if condition_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("conditionId"));
                            }
                            condition_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::MergeLabelFreshId => {
                            if merge_label_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("mergeLabelFreshId"));
                            }
                            merge_label_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::EntryBlockId => {
                            if entry_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("entryBlockId"));
                            }
                            entry_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ExitBlockId => {
                            if exit_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("exitBlockId"));
                            }
                            exit_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::OriginalLabelToDuplicateLabel => {
                            if original_label_to_duplicate_label__.is_some() {
                                return Err(serde::de::Error::duplicate_field("originalLabelToDuplicateLabel"));
                            }
                            original_label_to_duplicate_label__ = Some(map_.next_value()?);
                        }
                        GeneratedField::OriginalIdToDuplicateId => {
                            if original_id_to_duplicate_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("originalIdToDuplicateId"));
                            }
                            original_id_to_duplicate_id__ = Some(map_.next_value()?);
                        }
                        GeneratedField::OriginalIdToPhiId => {
                            if original_id_to_phi_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("originalIdToPhiId"));
                            }
                            original_id_to_phi_id__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationDuplicateRegionWithSelection {
                    new_entry_fresh_id: new_entry_fresh_id__.unwrap_or_default(),
                    condition_id: condition_id__.unwrap_or_default(),
                    merge_label_fresh_id: merge_label_fresh_id__.unwrap_or_default(),
                    entry_block_id: entry_block_id__.unwrap_or_default(),
                    exit_block_id: exit_block_id__.unwrap_or_default(),
                    original_label_to_duplicate_label: original_label_to_duplicate_label__.unwrap_or_default(),
                    original_id_to_duplicate_id: original_id_to_duplicate_id__.unwrap_or_default(),
                    original_id_to_phi_id: original_id_to_phi_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationDuplicateRegionWithSelection", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationEquationInstruction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.opcode != 0 {
            len += 1;
        }
        if !self.in_operand_id.is_empty() {
            len += 1;
        }
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationEquationInstruction", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        if !self.in_operand_id.is_empty() {
            struct_ser.serialize_field("inOperandId", &self.in_operand_id)?;
        }
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationEquationInstruction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "opcode",
            "in_operand_id",
            "inOperandId",
            "instruction_to_insert_before",
            "instructionToInsertBefore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            Opcode,
            InOperandId,
            InstructionToInsertBefore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "opcode" => Ok(GeneratedField::Opcode),
                            "inOperandId" | "in_operand_id" => Ok(GeneratedField::InOperandId),
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationEquationInstruction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationEquationInstruction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationEquationInstruction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut opcode__ = None;
                let mut in_operand_id__ = None;
                let mut instruction_to_insert_before__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InOperandId => {
                            if in_operand_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("inOperandId"));
                            }
                            in_operand_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationEquationInstruction {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    opcode: opcode__.unwrap_or_default(),
                    in_operand_id: in_operand_id__.unwrap_or_default(),
                    instruction_to_insert_before: instruction_to_insert_before__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationEquationInstruction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationExpandVectorReduction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_result_id != 0 {
            len += 1;
        }
        if !self.fresh_ids.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationExpandVectorReduction", len)?;
        if self.instruction_result_id != 0 {
            struct_ser.serialize_field("instructionResultId", &self.instruction_result_id)?;
        }
        if !self.fresh_ids.is_empty() {
            struct_ser.serialize_field("freshIds", &self.fresh_ids)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationExpandVectorReduction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_result_id",
            "instructionResultId",
            "fresh_ids",
            "freshIds",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionResultId,
            FreshIds,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionResultId" | "instruction_result_id" => Ok(GeneratedField::InstructionResultId),
                            "freshIds" | "fresh_ids" => Ok(GeneratedField::FreshIds),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationExpandVectorReduction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationExpandVectorReduction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationExpandVectorReduction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_result_id__ = None;
                let mut fresh_ids__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionResultId => {
                            if instruction_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionResultId"));
                            }
                            instruction_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshIds => {
                            if fresh_ids__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIds"));
                            }
                            fresh_ids__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationExpandVectorReduction {
                    instruction_result_id: instruction_result_id__.unwrap_or_default(),
                    fresh_ids: fresh_ids__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationExpandVectorReduction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationFlattenConditionalBranch {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.header_block_id != 0 {
            len += 1;
        }
        if self.true_branch_first {
            len += 1;
        }
        if self.fresh_id_for_bvec2_selector != 0 {
            len += 1;
        }
        if self.fresh_id_for_bvec3_selector != 0 {
            len += 1;
        }
        if self.fresh_id_for_bvec4_selector != 0 {
            len += 1;
        }
        if !self.side_effect_wrapper_info.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationFlattenConditionalBranch", len)?;
        if self.header_block_id != 0 {
            struct_ser.serialize_field("headerBlockId", &self.header_block_id)?;
        }
        if self.true_branch_first {
            struct_ser.serialize_field("trueBranchFirst", &self.true_branch_first)?;
        }
        if self.fresh_id_for_bvec2_selector != 0 {
            struct_ser.serialize_field("freshIdForBvec2Selector", &self.fresh_id_for_bvec2_selector)?;
        }
        if self.fresh_id_for_bvec3_selector != 0 {
            struct_ser.serialize_field("freshIdForBvec3Selector", &self.fresh_id_for_bvec3_selector)?;
        }
        if self.fresh_id_for_bvec4_selector != 0 {
            struct_ser.serialize_field("freshIdForBvec4Selector", &self.fresh_id_for_bvec4_selector)?;
        }
        if !self.side_effect_wrapper_info.is_empty() {
            struct_ser.serialize_field("sideEffectWrapperInfo", &self.side_effect_wrapper_info)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationFlattenConditionalBranch {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "header_block_id",
            "headerBlockId",
            "true_branch_first",
            "trueBranchFirst",
            "fresh_id_for_bvec2_selector",
            "freshIdForBvec2Selector",
            "fresh_id_for_bvec3_selector",
            "freshIdForBvec3Selector",
            "fresh_id_for_bvec4_selector",
            "freshIdForBvec4Selector",
            "side_effect_wrapper_info",
            "sideEffectWrapperInfo",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            HeaderBlockId,
            TrueBranchFirst,
            FreshIdForBvec2Selector,
            FreshIdForBvec3Selector,
            FreshIdForBvec4Selector,
            SideEffectWrapperInfo,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "headerBlockId" | "header_block_id" => Ok(GeneratedField::HeaderBlockId),
                            "trueBranchFirst" | "true_branch_first" => Ok(GeneratedField::TrueBranchFirst),
                            "freshIdForBvec2Selector" | "fresh_id_for_bvec2_selector" => Ok(GeneratedField::FreshIdForBvec2Selector),
                            "freshIdForBvec3Selector" | "fresh_id_for_bvec3_selector" => Ok(GeneratedField::FreshIdForBvec3Selector),
                            "freshIdForBvec4Selector" | "fresh_id_for_bvec4_selector" => Ok(GeneratedField::FreshIdForBvec4Selector),
                            "sideEffectWrapperInfo" | "side_effect_wrapper_info" => Ok(GeneratedField::SideEffectWrapperInfo),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationFlattenConditionalBranch;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationFlattenConditionalBranch")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationFlattenConditionalBranch, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut header_block_id__ = None;
                let mut true_branch_first__ = None;
                let mut fresh_id_for_bvec2_selector__ = None;
                let mut fresh_id_for_bvec3_selector__ = None;
                let mut fresh_id_for_bvec4_selector__ = None;
                let mut side_effect_wrapper_info__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::HeaderBlockId => {
                            if header_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("headerBlockId"));
                            }
                            header_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TrueBranchFirst => {
                            if true_branch_first__.is_some() {
                                return Err(serde::de::Error::duplicate_field("trueBranchFirst"));
                            }
                            true_branch_first__ = Some(map_.next_value()?);
                        }
                        GeneratedField::FreshIdForBvec2Selector => {
                            if fresh_id_for_bvec2_selector__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdForBvec2Selector"));
                            }
                            fresh_id_for_bvec2_selector__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshIdForBvec3Selector => {
                            if fresh_id_for_bvec3_selector__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdForBvec3Selector"));
                            }
                            fresh_id_for_bvec3_selector__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshIdForBvec4Selector => {
                            if fresh_id_for_bvec4_selector__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdForBvec4Selector"));
                            }
                            fresh_id_for_bvec4_selector__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SideEffectWrapperInfo => {
                            if side_effect_wrapper_info__.is_some() {
                                return Err(serde::de::Error::duplicate_field("sideEffectWrapperInfo"));
                            }
                            side_effect_wrapper_info__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationFlattenConditionalBranch {
                    header_block_id: header_block_id__.unwrap_or_default(),
                    true_branch_first: true_branch_first__.unwrap_or_default(),
                    fresh_id_for_bvec2_selector: fresh_id_for_bvec2_selector__.unwrap_or_default(),
                    fresh_id_for_bvec3_selector: fresh_id_for_bvec3_selector__.unwrap_or_default(),
                    fresh_id_for_bvec4_selector: fresh_id_for_bvec4_selector__.unwrap_or_default(),
                    side_effect_wrapper_info: side_effect_wrapper_info__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationFlattenConditionalBranch", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationFunctionCall {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.callee_id != 0 {
            len += 1;
        }
        if !self.argument_id.is_empty() {
            len += 1;
        }
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationFunctionCall", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.callee_id != 0 {
            struct_ser.serialize_field("calleeId", &self.callee_id)?;
        }
        if !self.argument_id.is_empty() {
            struct_ser.serialize_field("argumentId", &self.argument_id)?;
        }
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationFunctionCall {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "callee_id",
            "calleeId",
            "argument_id",
            "argumentId",
            "instruction_to_insert_before",
            "instructionToInsertBefore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            CalleeId,
            ArgumentId,
            InstructionToInsertBefore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "calleeId" | "callee_id" => Ok(GeneratedField::CalleeId),
                            "argumentId" | "argument_id" => Ok(GeneratedField::ArgumentId),
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationFunctionCall;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationFunctionCall")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationFunctionCall, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut callee_id__ = None;
                let mut argument_id__ = None;
                let mut instruction_to_insert_before__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CalleeId => {
                            if callee_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("calleeId"));
                            }
                            callee_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ArgumentId => {
                            if argument_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("argumentId"));
                            }
                            argument_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationFunctionCall {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    callee_id: callee_id__.unwrap_or_default(),
                    argument_id: argument_id__.unwrap_or_default(),
                    instruction_to_insert_before: instruction_to_insert_before__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationFunctionCall", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationInlineFunction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_call_id != 0 {
            len += 1;
        }
        if !self.result_id_map.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationInlineFunction", len)?;
        if self.function_call_id != 0 {
            struct_ser.serialize_field("functionCallId", &self.function_call_id)?;
        }
        if !self.result_id_map.is_empty() {
            struct_ser.serialize_field("resultIdMap", &self.result_id_map)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationInlineFunction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_call_id",
            "functionCallId",
            "result_id_map",
            "resultIdMap",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionCallId,
            ResultIdMap,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionCallId" | "function_call_id" => Ok(GeneratedField::FunctionCallId),
                            "resultIdMap" | "result_id_map" => Ok(GeneratedField::ResultIdMap),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationInlineFunction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationInlineFunction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationInlineFunction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_call_id__ = None;
                let mut result_id_map__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionCallId => {
                            if function_call_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionCallId"));
                            }
                            function_call_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ResultIdMap => {
                            if result_id_map__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultIdMap"));
                            }
                            result_id_map__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationInlineFunction {
                    function_call_id: function_call_id__.unwrap_or_default(),
                    result_id_map: result_id_map__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationInlineFunction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationInvertComparisonOperator {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.operator_id != 0 {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationInvertComparisonOperator", len)?;
        if self.operator_id != 0 {
            struct_ser.serialize_field("operatorId", &self.operator_id)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationInvertComparisonOperator {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "operator_id",
            "operatorId",
            "fresh_id",
            "freshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            OperatorId,
            FreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "operatorId" | "operator_id" => Ok(GeneratedField::OperatorId),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationInvertComparisonOperator;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationInvertComparisonOperator")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationInvertComparisonOperator, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut operator_id__ = None;
                let mut fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::OperatorId => {
                            if operator_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("operatorId"));
                            }
                            operator_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationInvertComparisonOperator {
                    operator_id: operator_id__.unwrap_or_default(),
                    fresh_id: fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationInvertComparisonOperator", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationLoad {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.pointer_id != 0 {
            len += 1;
        }
        if self.is_atomic {
            len += 1;
        }
        if self.memory_scope_id != 0 {
            len += 1;
        }
        if self.memory_semantics_id != 0 {
            len += 1;
        }
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationLoad", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.pointer_id != 0 {
            struct_ser.serialize_field("pointerId", &self.pointer_id)?;
        }
        if self.is_atomic {
            struct_ser.serialize_field("isAtomic", &self.is_atomic)?;
        }
        if self.memory_scope_id != 0 {
            struct_ser.serialize_field("memoryScopeId", &self.memory_scope_id)?;
        }
        if self.memory_semantics_id != 0 {
            struct_ser.serialize_field("memorySemanticsId", &self.memory_semantics_id)?;
        }
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationLoad {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "pointer_id",
            "pointerId",
            "is_atomic",
            "isAtomic",
            "memory_scope_id",
            "memoryScopeId",
            "memory_semantics_id",
            "memorySemanticsId",
            "instruction_to_insert_before",
            "instructionToInsertBefore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            PointerId,
            IsAtomic,
            MemoryScopeId,
            MemorySemanticsId,
            InstructionToInsertBefore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "pointerId" | "pointer_id" => Ok(GeneratedField::PointerId),
                            "isAtomic" | "is_atomic" => Ok(GeneratedField::IsAtomic),
                            "memoryScopeId" | "memory_scope_id" => Ok(GeneratedField::MemoryScopeId),
                            "memorySemanticsId" | "memory_semantics_id" => Ok(GeneratedField::MemorySemanticsId),
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationLoad;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationLoad")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationLoad, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut pointer_id__ = None;
                let mut is_atomic__ = None;
                let mut memory_scope_id__ = None;
                let mut memory_semantics_id__ = None;
                let mut instruction_to_insert_before__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PointerId => {
                            if pointer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pointerId"));
                            }
                            pointer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IsAtomic => {
                            if is_atomic__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isAtomic"));
                            }
                            is_atomic__ = Some(map_.next_value()?);
                        }
                        GeneratedField::MemoryScopeId => {
                            if memory_scope_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memoryScopeId"));
                            }
                            memory_scope_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::MemorySemanticsId => {
                            if memory_semantics_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memorySemanticsId"));
                            }
                            memory_semantics_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationLoad {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    pointer_id: pointer_id__.unwrap_or_default(),
                    is_atomic: is_atomic__.unwrap_or_default(),
                    memory_scope_id: memory_scope_id__.unwrap_or_default(),
                    memory_semantics_id: memory_semantics_id__.unwrap_or_default(),
                    instruction_to_insert_before: instruction_to_insert_before__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationLoad", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationMakeVectorOperationDynamic {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_result_id != 0 {
            len += 1;
        }
        if self.constant_index_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationMakeVectorOperationDynamic", len)?;
        if self.instruction_result_id != 0 {
            struct_ser.serialize_field("instructionResultId", &self.instruction_result_id)?;
        }
        if self.constant_index_id != 0 {
            struct_ser.serialize_field("constantIndexId", &self.constant_index_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationMakeVectorOperationDynamic {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_result_id",
            "instructionResultId",
            "constant_index_id",
            "constantIndexId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionResultId,
            ConstantIndexId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionResultId" | "instruction_result_id" => Ok(GeneratedField::InstructionResultId),
                            "constantIndexId" | "constant_index_id" => Ok(GeneratedField::ConstantIndexId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationMakeVectorOperationDynamic;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationMakeVectorOperationDynamic")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationMakeVectorOperationDynamic, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_result_id__ = None;
                let mut constant_index_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionResultId => {
                            if instruction_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionResultId"));
                            }
                            instruction_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ConstantIndexId => {
                            if constant_index_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constantIndexId"));
                            }
                            constant_index_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationMakeVectorOperationDynamic {
                    instruction_result_id: instruction_result_id__.unwrap_or_default(),
                    constant_index_id: constant_index_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationMakeVectorOperationDynamic", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationMergeBlocks {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationMergeBlocks", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationMergeBlocks {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationMergeBlocks;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationMergeBlocks")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationMergeBlocks, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationMergeBlocks {
                    block_id: block_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationMergeBlocks", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationMergeFunctionReturns {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_id != 0 {
            len += 1;
        }
        if self.outer_header_id != 0 {
            len += 1;
        }
        if self.outer_return_id != 0 {
            len += 1;
        }
        if self.return_val_id != 0 {
            len += 1;
        }
        if self.any_returnable_val_id != 0 {
            len += 1;
        }
        if !self.return_merging_info.is_empty() {
            len += 1;
        }
        if self.unreachable_continue_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationMergeFunctionReturns", len)?;
        if self.function_id != 0 {
            struct_ser.serialize_field("functionId", &self.function_id)?;
        }
        if self.outer_header_id != 0 {
            struct_ser.serialize_field("outerHeaderId", &self.outer_header_id)?;
        }
        if self.outer_return_id != 0 {
            struct_ser.serialize_field("outerReturnId", &self.outer_return_id)?;
        }
        if self.return_val_id != 0 {
            struct_ser.serialize_field("returnValId", &self.return_val_id)?;
        }
        if self.any_returnable_val_id != 0 {
            struct_ser.serialize_field("anyReturnableValId", &self.any_returnable_val_id)?;
        }
        if !self.return_merging_info.is_empty() {
            struct_ser.serialize_field("returnMergingInfo", &self.return_merging_info)?;
        }
        if self.unreachable_continue_id != 0 {
            struct_ser.serialize_field("unreachableContinueId", &self.unreachable_continue_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationMergeFunctionReturns {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_id",
            "functionId",
            "outer_header_id",
            "outerHeaderId",
            "outer_return_id",
            "outerReturnId",
            "return_val_id",
            "returnValId",
            "any_returnable_val_id",
            "anyReturnableValId",
            "return_merging_info",
            "returnMergingInfo",
            "unreachable_continue_id",
            "unreachableContinueId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionId,
            OuterHeaderId,
            OuterReturnId,
            ReturnValId,
            AnyReturnableValId,
            ReturnMergingInfo,
            UnreachableContinueId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionId" | "function_id" => Ok(GeneratedField::FunctionId),
                            "outerHeaderId" | "outer_header_id" => Ok(GeneratedField::OuterHeaderId),
                            "outerReturnId" | "outer_return_id" => Ok(GeneratedField::OuterReturnId),
                            "returnValId" | "return_val_id" => Ok(GeneratedField::ReturnValId),
                            "anyReturnableValId" | "any_returnable_val_id" => Ok(GeneratedField::AnyReturnableValId),
                            "returnMergingInfo" | "return_merging_info" => Ok(GeneratedField::ReturnMergingInfo),
                            "unreachableContinueId" | "unreachable_continue_id" => Ok(GeneratedField::UnreachableContinueId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationMergeFunctionReturns;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationMergeFunctionReturns")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationMergeFunctionReturns, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_id__ = None;
                let mut outer_header_id__ = None;
                let mut outer_return_id__ = None;
                let mut return_val_id__ = None;
                let mut any_returnable_val_id__ = None;
                let mut return_merging_info__ = None;
                let mut unreachable_continue_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionId => {
                            if function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId"));
                            }
                            function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::OuterHeaderId => {
                            if outer_header_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("outerHeaderId"));
                            }
                            outer_header_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::OuterReturnId => {
                            if outer_return_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("outerReturnId"));
                            }
                            outer_return_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ReturnValId => {
                            if return_val_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("returnValId"));
                            }
                            return_val_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::AnyReturnableValId => {
                            if any_returnable_val_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("anyReturnableValId"));
                            }
                            any_returnable_val_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ReturnMergingInfo => {
                            if return_merging_info__.is_some() {
                                return Err(serde::de::Error::duplicate_field("returnMergingInfo"));
                            }
                            return_merging_info__ = Some(map_.next_value()?);
                        }
                        GeneratedField::UnreachableContinueId => {
                            if unreachable_continue_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("unreachableContinueId"));
                            }
                            unreachable_continue_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationMergeFunctionReturns {
                    function_id: function_id__.unwrap_or_default(),
                    outer_header_id: outer_header_id__.unwrap_or_default(),
                    outer_return_id: outer_return_id__.unwrap_or_default(),
                    return_val_id: return_val_id__.unwrap_or_default(),
                    any_returnable_val_id: any_returnable_val_id__.unwrap_or_default(),
                    return_merging_info: return_merging_info__.unwrap_or_default(),
                    unreachable_continue_id: unreachable_continue_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationMergeFunctionReturns", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationMoveBlockDown {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationMoveBlockDown", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationMoveBlockDown {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationMoveBlockDown;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationMoveBlockDown")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationMoveBlockDown, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationMoveBlockDown {
                    block_id: block_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationMoveBlockDown", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationMoveInstructionDown {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationMoveInstructionDown", len)?;
        if let Some(v) = self.instruction.as_ref() {
            struct_ser.serialize_field("instruction", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationMoveInstructionDown {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Instruction,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instruction" => Ok(GeneratedField::Instruction),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationMoveInstructionDown;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationMoveInstructionDown")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationMoveInstructionDown, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Instruction => {
                            if instruction__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instruction"));
                            }
                            instruction__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationMoveInstructionDown {
                    instruction: instruction__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationMoveInstructionDown", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationMutatePointer {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.pointer_id != 0 {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.insert_before.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationMutatePointer", len)?;
        if self.pointer_id != 0 {
            struct_ser.serialize_field("pointerId", &self.pointer_id)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if let Some(v) = self.insert_before.as_ref() {
            struct_ser.serialize_field("insertBefore", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationMutatePointer {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "pointer_id",
            "pointerId",
            "fresh_id",
            "freshId",
            "insert_before",
            "insertBefore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            PointerId,
            FreshId,
            InsertBefore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "pointerId" | "pointer_id" => Ok(GeneratedField::PointerId),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "insertBefore" | "insert_before" => Ok(GeneratedField::InsertBefore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationMutatePointer;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationMutatePointer")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationMutatePointer, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut pointer_id__ = None;
                let mut fresh_id__ = None;
                let mut insert_before__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::PointerId => {
                            if pointer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pointerId"));
                            }
                            pointer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InsertBefore => {
                            if insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("insertBefore"));
                            }
                            insert_before__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationMutatePointer {
                    pointer_id: pointer_id__.unwrap_or_default(),
                    fresh_id: fresh_id__.unwrap_or_default(),
                    insert_before: insert_before__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationMutatePointer", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationOutlineFunction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.entry_block != 0 {
            len += 1;
        }
        if self.exit_block != 0 {
            len += 1;
        }
        if self.new_function_struct_return_type_id != 0 {
            len += 1;
        }
        if self.new_function_type_id != 0 {
            len += 1;
        }
        if self.new_function_id != 0 {
            len += 1;
        }
        if self.new_function_region_entry_block != 0 {
            len += 1;
        }
        if self.new_caller_result_id != 0 {
            len += 1;
        }
        if self.new_callee_result_id != 0 {
            len += 1;
        }
        if !self.input_id_to_fresh_id.is_empty() {
            len += 1;
        }
        if !self.output_id_to_fresh_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationOutlineFunction", len)?;
        if self.entry_block != 0 {
            struct_ser.serialize_field("entryBlock", &self.entry_block)?;
        }
        if self.exit_block != 0 {
            struct_ser.serialize_field("exitBlock", &self.exit_block)?;
        }
        if self.new_function_struct_return_type_id != 0 {
            struct_ser.serialize_field("newFunctionStructReturnTypeId", &self.new_function_struct_return_type_id)?;
        }
        if self.new_function_type_id != 0 {
            struct_ser.serialize_field("newFunctionTypeId", &self.new_function_type_id)?;
        }
        if self.new_function_id != 0 {
            struct_ser.serialize_field("newFunctionId", &self.new_function_id)?;
        }
        if self.new_function_region_entry_block != 0 {
            struct_ser.serialize_field("newFunctionRegionEntryBlock", &self.new_function_region_entry_block)?;
        }
        if self.new_caller_result_id != 0 {
            struct_ser.serialize_field("newCallerResultId", &self.new_caller_result_id)?;
        }
        if self.new_callee_result_id != 0 {
            struct_ser.serialize_field("newCalleeResultId", &self.new_callee_result_id)?;
        }
        if !self.input_id_to_fresh_id.is_empty() {
            struct_ser.serialize_field("inputIdToFreshId", &self.input_id_to_fresh_id)?;
        }
        if !self.output_id_to_fresh_id.is_empty() {
            struct_ser.serialize_field("outputIdToFreshId", &self.output_id_to_fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationOutlineFunction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "entry_block",
            "entryBlock",
            "exit_block",
            "exitBlock",
            "new_function_struct_return_type_id",
            "newFunctionStructReturnTypeId",
            "new_function_type_id",
            "newFunctionTypeId",
            "new_function_id",
            "newFunctionId",
            "new_function_region_entry_block",
            "newFunctionRegionEntryBlock",
            "new_caller_result_id",
            "newCallerResultId",
            "new_callee_result_id",
            "newCalleeResultId",
            "input_id_to_fresh_id",
            "inputIdToFreshId",
            "output_id_to_fresh_id",
            "outputIdToFreshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            EntryBlock,
            ExitBlock,
            NewFunctionStructReturnTypeId,
            NewFunctionTypeId,
            NewFunctionId,
            NewFunctionRegionEntryBlock,
            NewCallerResultId,
            NewCalleeResultId,
            InputIdToFreshId,
            OutputIdToFreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "entryBlock" | "entry_block" => Ok(GeneratedField::EntryBlock),
                            "exitBlock" | "exit_block" => Ok(GeneratedField::ExitBlock),
                            "newFunctionStructReturnTypeId" | "new_function_struct_return_type_id" => Ok(GeneratedField::NewFunctionStructReturnTypeId),
                            "newFunctionTypeId" | "new_function_type_id" => Ok(GeneratedField::NewFunctionTypeId),
                            "newFunctionId" | "new_function_id" => Ok(GeneratedField::NewFunctionId),
                            "newFunctionRegionEntryBlock" | "new_function_region_entry_block" => Ok(GeneratedField::NewFunctionRegionEntryBlock),
                            "newCallerResultId" | "new_caller_result_id" => Ok(GeneratedField::NewCallerResultId),
                            "newCalleeResultId" | "new_callee_result_id" => Ok(GeneratedField::NewCalleeResultId),
                            "inputIdToFreshId" | "input_id_to_fresh_id" => Ok(GeneratedField::InputIdToFreshId),
                            "outputIdToFreshId" | "output_id_to_fresh_id" => Ok(GeneratedField::OutputIdToFreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationOutlineFunction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationOutlineFunction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationOutlineFunction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut entry_block__ = None;
                let mut exit_block__ = None;
                let mut new_function_struct_return_type_id__ = None;
                let mut new_function_type_id__ = None;
                let mut new_function_id__ = None;
                let mut new_function_region_entry_block__ = None;
                let mut new_caller_result_id__ = None;
                let mut new_callee_result_id__ = None;
                let mut input_id_to_fresh_id__ = None;
                let mut output_id_to_fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::EntryBlock => {
                            if entry_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("entryBlock"));
                            }
                            entry_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ExitBlock => {
                            if exit_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("exitBlock"));
                            }
                            exit_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NewFunctionStructReturnTypeId => {
                            if new_function_struct_return_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newFunctionStructReturnTypeId"));
                            }
                            new_function_struct_return_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NewFunctionTypeId => {
                            if new_function_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newFunctionTypeId"));
                            }
                            new_function_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NewFunctionId => {
                            if new_function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newFunctionId"));
                            }
                            new_function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NewFunctionRegionEntryBlock => {
                            if new_function_region_entry_block__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newFunctionRegionEntryBlock"));
                            }
                            new_function_region_entry_block__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NewCallerResultId => {
                            if new_caller_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newCallerResultId"));
                            }
                            new_caller_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::NewCalleeResultId => {
                            if new_callee_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("newCalleeResultId"));
                            }
                            new_callee_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InputIdToFreshId => {
                            if input_id_to_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("inputIdToFreshId"));
                            }
                            input_id_to_fresh_id__ = Some(map_.next_value()?);
                        }
                        GeneratedField::OutputIdToFreshId => {
                            if output_id_to_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("outputIdToFreshId"));
                            }
                            output_id_to_fresh_id__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationOutlineFunction {
                    entry_block: entry_block__.unwrap_or_default(),
                    exit_block: exit_block__.unwrap_or_default(),
                    new_function_struct_return_type_id: new_function_struct_return_type_id__.unwrap_or_default(),
                    new_function_type_id: new_function_type_id__.unwrap_or_default(),
                    new_function_id: new_function_id__.unwrap_or_default(),
                    new_function_region_entry_block: new_function_region_entry_block__.unwrap_or_default(),
                    new_caller_result_id: new_caller_result_id__.unwrap_or_default(),
                    new_callee_result_id: new_callee_result_id__.unwrap_or_default(),
                    input_id_to_fresh_id: input_id_to_fresh_id__.unwrap_or_default(),
                    output_id_to_fresh_id: output_id_to_fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationOutlineFunction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationPermuteFunctionParameters {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_id != 0 {
            len += 1;
        }
        if self.function_type_fresh_id != 0 {
            len += 1;
        }
        if !self.permutation.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationPermuteFunctionParameters", len)?;
        if self.function_id != 0 {
            struct_ser.serialize_field("functionId", &self.function_id)?;
        }
        if self.function_type_fresh_id != 0 {
            struct_ser.serialize_field("functionTypeFreshId", &self.function_type_fresh_id)?;
        }
        if !self.permutation.is_empty() {
            struct_ser.serialize_field("permutation", &self.permutation)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationPermuteFunctionParameters {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_id",
            "functionId",
            "function_type_fresh_id",
            "functionTypeFreshId",
            "permutation",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionId,
            FunctionTypeFreshId,
            Permutation,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionId" | "function_id" => Ok(GeneratedField::FunctionId),
                            "functionTypeFreshId" | "function_type_fresh_id" => Ok(GeneratedField::FunctionTypeFreshId),
                            "permutation" => Ok(GeneratedField::Permutation),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationPermuteFunctionParameters;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationPermuteFunctionParameters")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationPermuteFunctionParameters, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_id__ = None;
                let mut function_type_fresh_id__ = None;
                let mut permutation__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionId => {
                            if function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId"));
                            }
                            function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FunctionTypeFreshId => {
                            if function_type_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionTypeFreshId"));
                            }
                            function_type_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Permutation => {
                            if permutation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("permutation"));
                            }
                            permutation__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationPermuteFunctionParameters {
                    function_id: function_id__.unwrap_or_default(),
                    function_type_fresh_id: function_type_fresh_id__.unwrap_or_default(),
                    permutation: permutation__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationPermuteFunctionParameters", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationPermutePhiOperands {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.result_id != 0 {
            len += 1;
        }
        if !self.permutation.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationPermutePhiOperands", len)?;
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        if !self.permutation.is_empty() {
            struct_ser.serialize_field("permutation", &self.permutation)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationPermutePhiOperands {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "result_id",
            "resultId",
            "permutation",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ResultId,
            Permutation,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            "permutation" => Ok(GeneratedField::Permutation),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationPermutePhiOperands;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationPermutePhiOperands")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationPermutePhiOperands, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut result_id__ = None;
                let mut permutation__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Permutation => {
                            if permutation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("permutation"));
                            }
                            permutation__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationPermutePhiOperands {
                    result_id: result_id__.unwrap_or_default(),
                    permutation: permutation__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationPermutePhiOperands", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationPropagateInstructionDown {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        if self.phi_fresh_id != 0 {
            len += 1;
        }
        if !self.successor_id_to_fresh_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationPropagateInstructionDown", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        if self.phi_fresh_id != 0 {
            struct_ser.serialize_field("phiFreshId", &self.phi_fresh_id)?;
        }
        if !self.successor_id_to_fresh_id.is_empty() {
            struct_ser.serialize_field("successorIdToFreshId", &self.successor_id_to_fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationPropagateInstructionDown {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
            "phi_fresh_id",
            "phiFreshId",
            "successor_id_to_fresh_id",
            "successorIdToFreshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
            PhiFreshId,
            SuccessorIdToFreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            "phiFreshId" | "phi_fresh_id" => Ok(GeneratedField::PhiFreshId),
                            "successorIdToFreshId" | "successor_id_to_fresh_id" => Ok(GeneratedField::SuccessorIdToFreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationPropagateInstructionDown;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationPropagateInstructionDown")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationPropagateInstructionDown, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                let mut phi_fresh_id__ = None;
                let mut successor_id_to_fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PhiFreshId => {
                            if phi_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("phiFreshId"));
                            }
                            phi_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SuccessorIdToFreshId => {
                            if successor_id_to_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("successorIdToFreshId"));
                            }
                            successor_id_to_fresh_id__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationPropagateInstructionDown {
                    block_id: block_id__.unwrap_or_default(),
                    phi_fresh_id: phi_fresh_id__.unwrap_or_default(),
                    successor_id_to_fresh_id: successor_id_to_fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationPropagateInstructionDown", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationPropagateInstructionUp {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        if !self.predecessor_id_to_fresh_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationPropagateInstructionUp", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        if !self.predecessor_id_to_fresh_id.is_empty() {
            struct_ser.serialize_field("predecessorIdToFreshId", &self.predecessor_id_to_fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationPropagateInstructionUp {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
            "predecessor_id_to_fresh_id",
            "predecessorIdToFreshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
            PredecessorIdToFreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            "predecessorIdToFreshId" | "predecessor_id_to_fresh_id" => Ok(GeneratedField::PredecessorIdToFreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationPropagateInstructionUp;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationPropagateInstructionUp")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationPropagateInstructionUp, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                let mut predecessor_id_to_fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PredecessorIdToFreshId => {
                            if predecessor_id_to_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("predecessorIdToFreshId"));
                            }
                            predecessor_id_to_fresh_id__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationPropagateInstructionUp {
                    block_id: block_id__.unwrap_or_default(),
                    predecessor_id_to_fresh_id: predecessor_id_to_fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationPropagateInstructionUp", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationPushIdThroughVariable {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.value_id != 0 {
            len += 1;
        }
        if self.value_synonym_id != 0 {
            len += 1;
        }
        if self.variable_id != 0 {
            len += 1;
        }
        if self.initializer_id != 0 {
            len += 1;
        }
        if self.variable_storage_class != 0 {
            len += 1;
        }
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationPushIdThroughVariable", len)?;
        if self.value_id != 0 {
            struct_ser.serialize_field("valueId", &self.value_id)?;
        }
        if self.value_synonym_id != 0 {
            struct_ser.serialize_field("valueSynonymId", &self.value_synonym_id)?;
        }
        if self.variable_id != 0 {
            struct_ser.serialize_field("variableId", &self.variable_id)?;
        }
        if self.initializer_id != 0 {
            struct_ser.serialize_field("initializerId", &self.initializer_id)?;
        }
        if self.variable_storage_class != 0 {
            struct_ser.serialize_field("variableStorageClass", &self.variable_storage_class)?;
        }
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationPushIdThroughVariable {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "value_id",
            "valueId",
            "value_synonym_id",
            "valueSynonymId",
            "variable_id",
            "variableId",
            "initializer_id",
            "initializerId",
            "variable_storage_class",
            "variableStorageClass",
            "instruction_descriptor",
            "instructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ValueId,
            ValueSynonymId,
            VariableId,
            InitializerId,
            VariableStorageClass,
            InstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "valueId" | "value_id" => Ok(GeneratedField::ValueId),
                            "valueSynonymId" | "value_synonym_id" => Ok(GeneratedField::ValueSynonymId),
                            "variableId" | "variable_id" => Ok(GeneratedField::VariableId),
                            "initializerId" | "initializer_id" => Ok(GeneratedField::InitializerId),
                            "variableStorageClass" | "variable_storage_class" => Ok(GeneratedField::VariableStorageClass),
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationPushIdThroughVariable;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationPushIdThroughVariable")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationPushIdThroughVariable, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut value_id__ = None;
                let mut value_synonym_id__ = None;
                let mut variable_id__ = None;
                let mut initializer_id__ = None;
                let mut variable_storage_class__ = None;
                let mut instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ValueId => {
                            if value_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("valueId"));
                            }
                            value_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ValueSynonymId => {
                            if value_synonym_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("valueSynonymId"));
                            }
                            value_synonym_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::VariableId => {
                            if variable_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("variableId"));
                            }
                            variable_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InitializerId => {
                            if initializer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("initializerId"));
                            }
                            initializer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::VariableStorageClass => {
                            if variable_storage_class__.is_some() {
                                return Err(serde::de::Error::duplicate_field("variableStorageClass"));
                            }
                            variable_storage_class__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationPushIdThroughVariable {
                    value_id: value_id__.unwrap_or_default(),
                    value_synonym_id: value_synonym_id__.unwrap_or_default(),
                    variable_id: variable_id__.unwrap_or_default(),
                    initializer_id: initializer_id__.unwrap_or_default(),
                    variable_storage_class: variable_storage_class__.unwrap_or_default(),
                    instruction_descriptor: instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationPushIdThroughVariable", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationRecordSynonymousConstants {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.constant1_id != 0 {
            len += 1;
        }
        if self.constant2_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationRecordSynonymousConstants", len)?;
        if self.constant1_id != 0 {
            struct_ser.serialize_field("constant1Id", &self.constant1_id)?;
        }
        if self.constant2_id != 0 {
            struct_ser.serialize_field("constant2Id", &self.constant2_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationRecordSynonymousConstants {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "constant1_id",
            "constant1Id",
            "constant2_id",
            "constant2Id",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Constant1Id,
            Constant2Id,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "constant1Id" | "constant1_id" => Ok(GeneratedField::Constant1Id),
                            "constant2Id" | "constant2_id" => Ok(GeneratedField::Constant2Id),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationRecordSynonymousConstants;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationRecordSynonymousConstants")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationRecordSynonymousConstants, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut constant1_id__ = None;
                let mut constant2_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Constant1Id => {
                            if constant1_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constant1Id"));
                            }
                            constant1_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Constant2Id => {
                            if constant2_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("constant2Id"));
                            }
                            constant2_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationRecordSynonymousConstants {
                    constant1_id: constant1_id__.unwrap_or_default(),
                    constant2_id: constant2_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationRecordSynonymousConstants", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceAddSubMulWithCarryingExtended {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.struct_fresh_id != 0 {
            len += 1;
        }
        if self.result_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceAddSubMulWithCarryingExtended", len)?;
        if self.struct_fresh_id != 0 {
            struct_ser.serialize_field("structFreshId", &self.struct_fresh_id)?;
        }
        if self.result_id != 0 {
            struct_ser.serialize_field("resultId", &self.result_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceAddSubMulWithCarryingExtended {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "struct_fresh_id",
            "structFreshId",
            "result_id",
            "resultId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            StructFreshId,
            ResultId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "structFreshId" | "struct_fresh_id" => Ok(GeneratedField::StructFreshId),
                            "resultId" | "result_id" => Ok(GeneratedField::ResultId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceAddSubMulWithCarryingExtended;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceAddSubMulWithCarryingExtended")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceAddSubMulWithCarryingExtended, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut struct_fresh_id__ = None;
                let mut result_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::StructFreshId => {
                            if struct_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("structFreshId"));
                            }
                            struct_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ResultId => {
                            if result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId"));
                            }
                            result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceAddSubMulWithCarryingExtended {
                    struct_fresh_id: struct_fresh_id__.unwrap_or_default(),
                    result_id: result_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceAddSubMulWithCarryingExtended", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceBooleanConstantWithConstantBinary {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.id_use_descriptor.is_some() {
            len += 1;
        }
        if self.lhs_id != 0 {
            len += 1;
        }
        if self.rhs_id != 0 {
            len += 1;
        }
        if self.opcode != 0 {
            len += 1;
        }
        if self.fresh_id_for_binary_operation != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceBooleanConstantWithConstantBinary", len)?;
        if let Some(v) = self.id_use_descriptor.as_ref() {
            struct_ser.serialize_field("idUseDescriptor", v)?;
        }
        if self.lhs_id != 0 {
            struct_ser.serialize_field("lhsId", &self.lhs_id)?;
        }
        if self.rhs_id != 0 {
            struct_ser.serialize_field("rhsId", &self.rhs_id)?;
        }
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        if self.fresh_id_for_binary_operation != 0 {
            struct_ser.serialize_field("freshIdForBinaryOperation", &self.fresh_id_for_binary_operation)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceBooleanConstantWithConstantBinary {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "id_use_descriptor",
            "idUseDescriptor",
            "lhs_id",
            "lhsId",
            "rhs_id",
            "rhsId",
            "opcode",
            "fresh_id_for_binary_operation",
            "freshIdForBinaryOperation",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            IdUseDescriptor,
            LhsId,
            RhsId,
            Opcode,
            FreshIdForBinaryOperation,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "idUseDescriptor" | "id_use_descriptor" => Ok(GeneratedField::IdUseDescriptor),
                            "lhsId" | "lhs_id" => Ok(GeneratedField::LhsId),
                            "rhsId" | "rhs_id" => Ok(GeneratedField::RhsId),
                            "opcode" => Ok(GeneratedField::Opcode),
                            "freshIdForBinaryOperation" | "fresh_id_for_binary_operation" => Ok(GeneratedField::FreshIdForBinaryOperation),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceBooleanConstantWithConstantBinary;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceBooleanConstantWithConstantBinary")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceBooleanConstantWithConstantBinary, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut id_use_descriptor__ = None;
                let mut lhs_id__ = None;
                let mut rhs_id__ = None;
                let mut opcode__ = None;
                let mut fresh_id_for_binary_operation__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::IdUseDescriptor => {
                            if id_use_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idUseDescriptor"));
                            }
                            id_use_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::LhsId => {
                            if lhs_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("lhsId"));
                            }
                            lhs_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::RhsId => {
                            if rhs_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("rhsId"));
                            }
                            rhs_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshIdForBinaryOperation => {
                            if fresh_id_for_binary_operation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdForBinaryOperation"));
                            }
                            fresh_id_for_binary_operation__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceBooleanConstantWithConstantBinary {
                    id_use_descriptor: id_use_descriptor__,
                    lhs_id: lhs_id__.unwrap_or_default(),
                    rhs_id: rhs_id__.unwrap_or_default(),
                    opcode: opcode__.unwrap_or_default(),
                    fresh_id_for_binary_operation: fresh_id_for_binary_operation__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceBooleanConstantWithConstantBinary", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceBranchFromDeadBlockWithExit {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        if self.opcode != 0 {
            len += 1;
        }
        if self.return_value_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceBranchFromDeadBlockWithExit", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        if self.opcode != 0 {
            struct_ser.serialize_field("opcode", &self.opcode)?;
        }
        if self.return_value_id != 0 {
            struct_ser.serialize_field("returnValueId", &self.return_value_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceBranchFromDeadBlockWithExit {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
            "opcode",
            "return_value_id",
            "returnValueId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
            Opcode,
            ReturnValueId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            "opcode" => Ok(GeneratedField::Opcode),
                            "returnValueId" | "return_value_id" => Ok(GeneratedField::ReturnValueId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceBranchFromDeadBlockWithExit;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceBranchFromDeadBlockWithExit")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceBranchFromDeadBlockWithExit, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                let mut opcode__ = None;
                let mut return_value_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Opcode => {
                            if opcode__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opcode"));
                            }
                            opcode__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ReturnValueId => {
                            if return_value_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("returnValueId"));
                            }
                            return_value_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceBranchFromDeadBlockWithExit {
                    block_id: block_id__.unwrap_or_default(),
                    opcode: opcode__.unwrap_or_default(),
                    return_value_id: return_value_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceBranchFromDeadBlockWithExit", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceConstantWithUniform {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.id_use_descriptor.is_some() {
            len += 1;
        }
        if self.uniform_descriptor.is_some() {
            len += 1;
        }
        if self.fresh_id_for_access_chain != 0 {
            len += 1;
        }
        if self.fresh_id_for_load != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceConstantWithUniform", len)?;
        if let Some(v) = self.id_use_descriptor.as_ref() {
            struct_ser.serialize_field("idUseDescriptor", v)?;
        }
        if let Some(v) = self.uniform_descriptor.as_ref() {
            struct_ser.serialize_field("uniformDescriptor", v)?;
        }
        if self.fresh_id_for_access_chain != 0 {
            struct_ser.serialize_field("freshIdForAccessChain", &self.fresh_id_for_access_chain)?;
        }
        if self.fresh_id_for_load != 0 {
            struct_ser.serialize_field("freshIdForLoad", &self.fresh_id_for_load)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceConstantWithUniform {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "id_use_descriptor",
            "idUseDescriptor",
            "uniform_descriptor",
            "uniformDescriptor",
            "fresh_id_for_access_chain",
            "freshIdForAccessChain",
            "fresh_id_for_load",
            "freshIdForLoad",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            IdUseDescriptor,
            UniformDescriptor,
            FreshIdForAccessChain,
            FreshIdForLoad,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "idUseDescriptor" | "id_use_descriptor" => Ok(GeneratedField::IdUseDescriptor),
                            "uniformDescriptor" | "uniform_descriptor" => Ok(GeneratedField::UniformDescriptor),
                            "freshIdForAccessChain" | "fresh_id_for_access_chain" => Ok(GeneratedField::FreshIdForAccessChain),
                            "freshIdForLoad" | "fresh_id_for_load" => Ok(GeneratedField::FreshIdForLoad),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceConstantWithUniform;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceConstantWithUniform")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceConstantWithUniform, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut id_use_descriptor__ = None;
                let mut uniform_descriptor__ = None;
                let mut fresh_id_for_access_chain__ = None;
                let mut fresh_id_for_load__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::IdUseDescriptor => {
                            if id_use_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idUseDescriptor"));
                            }
                            id_use_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::UniformDescriptor => {
                            if uniform_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("uniformDescriptor"));
                            }
                            uniform_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::FreshIdForAccessChain => {
                            if fresh_id_for_access_chain__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdForAccessChain"));
                            }
                            fresh_id_for_access_chain__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshIdForLoad => {
                            if fresh_id_for_load__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIdForLoad"));
                            }
                            fresh_id_for_load__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceConstantWithUniform {
                    id_use_descriptor: id_use_descriptor__,
                    uniform_descriptor: uniform_descriptor__,
                    fresh_id_for_access_chain: fresh_id_for_access_chain__.unwrap_or_default(),
                    fresh_id_for_load: fresh_id_for_load__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceConstantWithUniform", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceCopyMemoryWithLoadStore {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.copy_memory_instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceCopyMemoryWithLoadStore", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if let Some(v) = self.copy_memory_instruction_descriptor.as_ref() {
            struct_ser.serialize_field("copyMemoryInstructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceCopyMemoryWithLoadStore {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "copy_memory_instruction_descriptor",
            "copyMemoryInstructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            CopyMemoryInstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "copyMemoryInstructionDescriptor" | "copy_memory_instruction_descriptor" => Ok(GeneratedField::CopyMemoryInstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceCopyMemoryWithLoadStore;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceCopyMemoryWithLoadStore")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceCopyMemoryWithLoadStore, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut copy_memory_instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CopyMemoryInstructionDescriptor => {
                            if copy_memory_instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("copyMemoryInstructionDescriptor"));
                            }
                            copy_memory_instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationReplaceCopyMemoryWithLoadStore {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    copy_memory_instruction_descriptor: copy_memory_instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceCopyMemoryWithLoadStore", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceCopyObjectWithStoreLoad {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.copy_object_result_id != 0 {
            len += 1;
        }
        if self.fresh_variable_id != 0 {
            len += 1;
        }
        if self.variable_storage_class != 0 {
            len += 1;
        }
        if self.variable_initializer_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceCopyObjectWithStoreLoad", len)?;
        if self.copy_object_result_id != 0 {
            struct_ser.serialize_field("copyObjectResultId", &self.copy_object_result_id)?;
        }
        if self.fresh_variable_id != 0 {
            struct_ser.serialize_field("freshVariableId", &self.fresh_variable_id)?;
        }
        if self.variable_storage_class != 0 {
            struct_ser.serialize_field("variableStorageClass", &self.variable_storage_class)?;
        }
        if self.variable_initializer_id != 0 {
            struct_ser.serialize_field("variableInitializerId", &self.variable_initializer_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceCopyObjectWithStoreLoad {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "copy_object_result_id",
            "copyObjectResultId",
            "fresh_variable_id",
            "freshVariableId",
            "variable_storage_class",
            "variableStorageClass",
            "variable_initializer_id",
            "variableInitializerId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            CopyObjectResultId,
            FreshVariableId,
            VariableStorageClass,
            VariableInitializerId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "copyObjectResultId" | "copy_object_result_id" => Ok(GeneratedField::CopyObjectResultId),
                            "freshVariableId" | "fresh_variable_id" => Ok(GeneratedField::FreshVariableId),
                            "variableStorageClass" | "variable_storage_class" => Ok(GeneratedField::VariableStorageClass),
                            "variableInitializerId" | "variable_initializer_id" => Ok(GeneratedField::VariableInitializerId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceCopyObjectWithStoreLoad;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceCopyObjectWithStoreLoad")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceCopyObjectWithStoreLoad, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut copy_object_result_id__ = None;
                let mut fresh_variable_id__ = None;
                let mut variable_storage_class__ = None;
                let mut variable_initializer_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::CopyObjectResultId => {
                            if copy_object_result_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("copyObjectResultId"));
                            }
                            copy_object_result_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshVariableId => {
                            if fresh_variable_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshVariableId"));
                            }
                            fresh_variable_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::VariableStorageClass => {
                            if variable_storage_class__.is_some() {
                                return Err(serde::de::Error::duplicate_field("variableStorageClass"));
                            }
                            variable_storage_class__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::VariableInitializerId => {
                            if variable_initializer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("variableInitializerId"));
                            }
                            variable_initializer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceCopyObjectWithStoreLoad {
                    copy_object_result_id: copy_object_result_id__.unwrap_or_default(),
                    fresh_variable_id: fresh_variable_id__.unwrap_or_default(),
                    variable_storage_class: variable_storage_class__.unwrap_or_default(),
                    variable_initializer_id: variable_initializer_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceCopyObjectWithStoreLoad", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceIdWithSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.id_use_descriptor.is_some() {
            len += 1;
        }
        if self.synonymous_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceIdWithSynonym", len)?;
        if let Some(v) = self.id_use_descriptor.as_ref() {
            struct_ser.serialize_field("idUseDescriptor", v)?;
        }
        if self.synonymous_id != 0 {
            struct_ser.serialize_field("synonymousId", &self.synonymous_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceIdWithSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "id_use_descriptor",
            "idUseDescriptor",
            "synonymous_id",
            "synonymousId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            IdUseDescriptor,
            SynonymousId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "idUseDescriptor" | "id_use_descriptor" => Ok(GeneratedField::IdUseDescriptor),
                            "synonymousId" | "synonymous_id" => Ok(GeneratedField::SynonymousId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceIdWithSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceIdWithSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceIdWithSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut id_use_descriptor__ = None;
                let mut synonymous_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::IdUseDescriptor => {
                            if id_use_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idUseDescriptor"));
                            }
                            id_use_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::SynonymousId => {
                            if synonymous_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("synonymousId"));
                            }
                            synonymous_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceIdWithSynonym {
                    id_use_descriptor: id_use_descriptor__,
                    synonymous_id: synonymous_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceIdWithSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceIrrelevantId {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.id_use_descriptor.is_some() {
            len += 1;
        }
        if self.replacement_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceIrrelevantId", len)?;
        if let Some(v) = self.id_use_descriptor.as_ref() {
            struct_ser.serialize_field("idUseDescriptor", v)?;
        }
        if self.replacement_id != 0 {
            struct_ser.serialize_field("replacementId", &self.replacement_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceIrrelevantId {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "id_use_descriptor",
            "idUseDescriptor",
            "replacement_id",
            "replacementId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            IdUseDescriptor,
            ReplacementId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "idUseDescriptor" | "id_use_descriptor" => Ok(GeneratedField::IdUseDescriptor),
                            "replacementId" | "replacement_id" => Ok(GeneratedField::ReplacementId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceIrrelevantId;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceIrrelevantId")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceIrrelevantId, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut id_use_descriptor__ = None;
                let mut replacement_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::IdUseDescriptor => {
                            if id_use_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("idUseDescriptor"));
                            }
                            id_use_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::ReplacementId => {
                            if replacement_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replacementId"));
                            }
                            replacement_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceIrrelevantId {
                    id_use_descriptor: id_use_descriptor__,
                    replacement_id: replacement_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceIrrelevantId", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceLinearAlgebraInstruction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if !self.fresh_ids.is_empty() {
            len += 1;
        }
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceLinearAlgebraInstruction", len)?;
        if !self.fresh_ids.is_empty() {
            struct_ser.serialize_field("freshIds", &self.fresh_ids)?;
        }
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceLinearAlgebraInstruction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_ids",
            "freshIds",
            "instruction_descriptor",
            "instructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshIds,
            InstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshIds" | "fresh_ids" => Ok(GeneratedField::FreshIds),
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceLinearAlgebraInstruction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceLinearAlgebraInstruction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceLinearAlgebraInstruction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_ids__ = None;
                let mut instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshIds => {
                            if fresh_ids__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshIds"));
                            }
                            fresh_ids__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationReplaceLinearAlgebraInstruction {
                    fresh_ids: fresh_ids__.unwrap_or_default(),
                    instruction_descriptor: instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceLinearAlgebraInstruction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceLoadStoreWithCopyMemory {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.load_instruction_descriptor.is_some() {
            len += 1;
        }
        if self.store_instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceLoadStoreWithCopyMemory", len)?;
        if let Some(v) = self.load_instruction_descriptor.as_ref() {
            struct_ser.serialize_field("loadInstructionDescriptor", v)?;
        }
        if let Some(v) = self.store_instruction_descriptor.as_ref() {
            struct_ser.serialize_field("storeInstructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceLoadStoreWithCopyMemory {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "load_instruction_descriptor",
            "loadInstructionDescriptor",
            "store_instruction_descriptor",
            "storeInstructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            LoadInstructionDescriptor,
            StoreInstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "loadInstructionDescriptor" | "load_instruction_descriptor" => Ok(GeneratedField::LoadInstructionDescriptor),
                            "storeInstructionDescriptor" | "store_instruction_descriptor" => Ok(GeneratedField::StoreInstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceLoadStoreWithCopyMemory;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceLoadStoreWithCopyMemory")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceLoadStoreWithCopyMemory, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut load_instruction_descriptor__ = None;
                let mut store_instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::LoadInstructionDescriptor => {
                            if load_instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loadInstructionDescriptor"));
                            }
                            load_instruction_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::StoreInstructionDescriptor => {
                            if store_instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("storeInstructionDescriptor"));
                            }
                            store_instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationReplaceLoadStoreWithCopyMemory {
                    load_instruction_descriptor: load_instruction_descriptor__,
                    store_instruction_descriptor: store_instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceLoadStoreWithCopyMemory", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceOpPhiIdFromDeadPredecessor {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.opphi_id != 0 {
            len += 1;
        }
        if self.pred_label_id != 0 {
            len += 1;
        }
        if self.replacement_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceOpPhiIdFromDeadPredecessor", len)?;
        if self.opphi_id != 0 {
            struct_ser.serialize_field("opphiId", &self.opphi_id)?;
        }
        if self.pred_label_id != 0 {
            struct_ser.serialize_field("predLabelId", &self.pred_label_id)?;
        }
        if self.replacement_id != 0 {
            struct_ser.serialize_field("replacementId", &self.replacement_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceOpPhiIdFromDeadPredecessor {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "opphi_id",
            "opphiId",
            "pred_label_id",
            "predLabelId",
            "replacement_id",
            "replacementId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            OpphiId,
            PredLabelId,
            ReplacementId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "opphiId" | "opphi_id" => Ok(GeneratedField::OpphiId),
                            "predLabelId" | "pred_label_id" => Ok(GeneratedField::PredLabelId),
                            "replacementId" | "replacement_id" => Ok(GeneratedField::ReplacementId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceOpPhiIdFromDeadPredecessor;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceOpPhiIdFromDeadPredecessor")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceOpPhiIdFromDeadPredecessor, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut opphi_id__ = None;
                let mut pred_label_id__ = None;
                let mut replacement_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::OpphiId => {
                            if opphi_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("opphiId"));
                            }
                            opphi_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PredLabelId => {
                            if pred_label_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("predLabelId"));
                            }
                            pred_label_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ReplacementId => {
                            if replacement_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("replacementId"));
                            }
                            replacement_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceOpPhiIdFromDeadPredecessor {
                    opphi_id: opphi_id__.unwrap_or_default(),
                    pred_label_id: pred_label_id__.unwrap_or_default(),
                    replacement_id: replacement_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceOpPhiIdFromDeadPredecessor", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceOpSelectWithConditionalBranch {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.select_id != 0 {
            len += 1;
        }
        if self.true_block_id != 0 {
            len += 1;
        }
        if self.false_block_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceOpSelectWithConditionalBranch", len)?;
        if self.select_id != 0 {
            struct_ser.serialize_field("selectId", &self.select_id)?;
        }
        if self.true_block_id != 0 {
            struct_ser.serialize_field("trueBlockId", &self.true_block_id)?;
        }
        if self.false_block_id != 0 {
            struct_ser.serialize_field("falseBlockId", &self.false_block_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceOpSelectWithConditionalBranch {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "select_id",
            "selectId",
            "true_block_id",
            "trueBlockId",
            "false_block_id",
            "falseBlockId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            SelectId,
            TrueBlockId,
            FalseBlockId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "selectId" | "select_id" => Ok(GeneratedField::SelectId),
                            "trueBlockId" | "true_block_id" => Ok(GeneratedField::TrueBlockId),
                            "falseBlockId" | "false_block_id" => Ok(GeneratedField::FalseBlockId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceOpSelectWithConditionalBranch;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceOpSelectWithConditionalBranch")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceOpSelectWithConditionalBranch, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut select_id__ = None;
                let mut true_block_id__ = None;
                let mut false_block_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::SelectId => {
                            if select_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("selectId"));
                            }
                            select_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::TrueBlockId => {
                            if true_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("trueBlockId"));
                            }
                            true_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FalseBlockId => {
                            if false_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("falseBlockId"));
                            }
                            false_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceOpSelectWithConditionalBranch {
                    select_id: select_id__.unwrap_or_default(),
                    true_block_id: true_block_id__.unwrap_or_default(),
                    false_block_id: false_block_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceOpSelectWithConditionalBranch", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceParameterWithGlobal {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_type_fresh_id != 0 {
            len += 1;
        }
        if self.parameter_id != 0 {
            len += 1;
        }
        if self.global_variable_fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceParameterWithGlobal", len)?;
        if self.function_type_fresh_id != 0 {
            struct_ser.serialize_field("functionTypeFreshId", &self.function_type_fresh_id)?;
        }
        if self.parameter_id != 0 {
            struct_ser.serialize_field("parameterId", &self.parameter_id)?;
        }
        if self.global_variable_fresh_id != 0 {
            struct_ser.serialize_field("globalVariableFreshId", &self.global_variable_fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceParameterWithGlobal {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_type_fresh_id",
            "functionTypeFreshId",
            "parameter_id",
            "parameterId",
            "global_variable_fresh_id",
            "globalVariableFreshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionTypeFreshId,
            ParameterId,
            GlobalVariableFreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionTypeFreshId" | "function_type_fresh_id" => Ok(GeneratedField::FunctionTypeFreshId),
                            "parameterId" | "parameter_id" => Ok(GeneratedField::ParameterId),
                            "globalVariableFreshId" | "global_variable_fresh_id" => Ok(GeneratedField::GlobalVariableFreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceParameterWithGlobal;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceParameterWithGlobal")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceParameterWithGlobal, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_type_fresh_id__ = None;
                let mut parameter_id__ = None;
                let mut global_variable_fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionTypeFreshId => {
                            if function_type_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionTypeFreshId"));
                            }
                            function_type_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ParameterId => {
                            if parameter_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("parameterId"));
                            }
                            parameter_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::GlobalVariableFreshId => {
                            if global_variable_fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("globalVariableFreshId"));
                            }
                            global_variable_fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationReplaceParameterWithGlobal {
                    function_type_fresh_id: function_type_fresh_id__.unwrap_or_default(),
                    parameter_id: parameter_id__.unwrap_or_default(),
                    global_variable_fresh_id: global_variable_fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceParameterWithGlobal", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationReplaceParamsWithStruct {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if !self.parameter_id.is_empty() {
            len += 1;
        }
        if self.fresh_function_type_id != 0 {
            len += 1;
        }
        if self.fresh_parameter_id != 0 {
            len += 1;
        }
        if !self.caller_id_to_fresh_composite_id.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationReplaceParamsWithStruct", len)?;
        if !self.parameter_id.is_empty() {
            struct_ser.serialize_field("parameterId", &self.parameter_id)?;
        }
        if self.fresh_function_type_id != 0 {
            struct_ser.serialize_field("freshFunctionTypeId", &self.fresh_function_type_id)?;
        }
        if self.fresh_parameter_id != 0 {
            struct_ser.serialize_field("freshParameterId", &self.fresh_parameter_id)?;
        }
        if !self.caller_id_to_fresh_composite_id.is_empty() {
            struct_ser.serialize_field("callerIdToFreshCompositeId", &self.caller_id_to_fresh_composite_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationReplaceParamsWithStruct {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "parameter_id",
            "parameterId",
            "fresh_function_type_id",
            "freshFunctionTypeId",
            "fresh_parameter_id",
            "freshParameterId",
            "caller_id_to_fresh_composite_id",
            "callerIdToFreshCompositeId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ParameterId,
            FreshFunctionTypeId,
            FreshParameterId,
            CallerIdToFreshCompositeId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "parameterId" | "parameter_id" => Ok(GeneratedField::ParameterId),
                            "freshFunctionTypeId" | "fresh_function_type_id" => Ok(GeneratedField::FreshFunctionTypeId),
                            "freshParameterId" | "fresh_parameter_id" => Ok(GeneratedField::FreshParameterId),
                            "callerIdToFreshCompositeId" | "caller_id_to_fresh_composite_id" => Ok(GeneratedField::CallerIdToFreshCompositeId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationReplaceParamsWithStruct;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationReplaceParamsWithStruct")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationReplaceParamsWithStruct, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut parameter_id__ = None;
                let mut fresh_function_type_id__ = None;
                let mut fresh_parameter_id__ = None;
                let mut caller_id_to_fresh_composite_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ParameterId => {
                            if parameter_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("parameterId"));
                            }
                            parameter_id__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                        GeneratedField::FreshFunctionTypeId => {
                            if fresh_function_type_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshFunctionTypeId"));
                            }
                            fresh_function_type_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshParameterId => {
                            if fresh_parameter_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshParameterId"));
                            }
                            fresh_parameter_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::CallerIdToFreshCompositeId => {
                            if caller_id_to_fresh_composite_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("callerIdToFreshCompositeId"));
                            }
                            caller_id_to_fresh_composite_id__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationReplaceParamsWithStruct {
                    parameter_id: parameter_id__.unwrap_or_default(),
                    fresh_function_type_id: fresh_function_type_id__.unwrap_or_default(),
                    fresh_parameter_id: fresh_parameter_id__.unwrap_or_default(),
                    caller_id_to_fresh_composite_id: caller_id_to_fresh_composite_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationReplaceParamsWithStruct", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSequence {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if !self.transformation.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSequence", len)?;
        if !self.transformation.is_empty() {
            struct_ser.serialize_field("transformation", &self.transformation)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSequence {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "transformation",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            Transformation,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "transformation" => Ok(GeneratedField::Transformation),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSequence;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSequence")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSequence, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut transformation__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::Transformation => {
                            if transformation__.is_some() {
                                return Err(serde::de::Error::duplicate_field("transformation"));
                            }
                            transformation__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationSequence {
                    transformation: transformation__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSequence", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSetFunctionControl {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_id != 0 {
            len += 1;
        }
        if self.function_control != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSetFunctionControl", len)?;
        if self.function_id != 0 {
            struct_ser.serialize_field("functionId", &self.function_id)?;
        }
        if self.function_control != 0 {
            struct_ser.serialize_field("functionControl", &self.function_control)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSetFunctionControl {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_id",
            "functionId",
            "function_control",
            "functionControl",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionId,
            FunctionControl,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionId" | "function_id" => Ok(GeneratedField::FunctionId),
                            "functionControl" | "function_control" => Ok(GeneratedField::FunctionControl),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSetFunctionControl;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSetFunctionControl")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSetFunctionControl, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_id__ = None;
                let mut function_control__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionId => {
                            if function_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId"));
                            }
                            function_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FunctionControl => {
                            if function_control__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionControl"));
                            }
                            function_control__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSetFunctionControl {
                    function_id: function_id__.unwrap_or_default(),
                    function_control: function_control__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSetFunctionControl", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSetLoopControl {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        if self.loop_control != 0 {
            len += 1;
        }
        if self.peel_count != 0 {
            len += 1;
        }
        if self.partial_count != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSetLoopControl", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        if self.loop_control != 0 {
            struct_ser.serialize_field("loopControl", &self.loop_control)?;
        }
        if self.peel_count != 0 {
            struct_ser.serialize_field("peelCount", &self.peel_count)?;
        }
        if self.partial_count != 0 {
            struct_ser.serialize_field("partialCount", &self.partial_count)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSetLoopControl {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
            "loop_control",
            "loopControl",
            "peel_count",
            "peelCount",
            "partial_count",
            "partialCount",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
            LoopControl,
            PeelCount,
            PartialCount,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            "loopControl" | "loop_control" => Ok(GeneratedField::LoopControl),
                            "peelCount" | "peel_count" => Ok(GeneratedField::PeelCount),
                            "partialCount" | "partial_count" => Ok(GeneratedField::PartialCount),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSetLoopControl;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSetLoopControl")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSetLoopControl, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                let mut loop_control__ = None;
                let mut peel_count__ = None;
                let mut partial_count__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::LoopControl => {
                            if loop_control__.is_some() {
                                return Err(serde::de::Error::duplicate_field("loopControl"));
                            }
                            loop_control__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PeelCount => {
                            if peel_count__.is_some() {
                                return Err(serde::de::Error::duplicate_field("peelCount"));
                            }
                            peel_count__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::PartialCount => {
                            if partial_count__.is_some() {
                                return Err(serde::de::Error::duplicate_field("partialCount"));
                            }
                            partial_count__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSetLoopControl {
                    block_id: block_id__.unwrap_or_default(),
                    loop_control: loop_control__.unwrap_or_default(),
                    peel_count: peel_count__.unwrap_or_default(),
                    partial_count: partial_count__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSetLoopControl", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSetMemoryOperandsMask {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.memory_access_instruction.is_some() {
            len += 1;
        }
        if self.memory_operands_mask != 0 {
            len += 1;
        }
        if self.memory_operands_mask_index != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSetMemoryOperandsMask", len)?;
        if let Some(v) = self.memory_access_instruction.as_ref() {
            struct_ser.serialize_field("memoryAccessInstruction", v)?;
        }
        if self.memory_operands_mask != 0 {
            struct_ser.serialize_field("memoryOperandsMask", &self.memory_operands_mask)?;
        }
        if self.memory_operands_mask_index != 0 {
            struct_ser.serialize_field("memoryOperandsMaskIndex", &self.memory_operands_mask_index)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSetMemoryOperandsMask {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "memory_access_instruction",
            "memoryAccessInstruction",
            "memory_operands_mask",
            "memoryOperandsMask",
            "memory_operands_mask_index",
            "memoryOperandsMaskIndex",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            MemoryAccessInstruction,
            MemoryOperandsMask,
            MemoryOperandsMaskIndex,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "memoryAccessInstruction" | "memory_access_instruction" => Ok(GeneratedField::MemoryAccessInstruction),
                            "memoryOperandsMask" | "memory_operands_mask" => Ok(GeneratedField::MemoryOperandsMask),
                            "memoryOperandsMaskIndex" | "memory_operands_mask_index" => Ok(GeneratedField::MemoryOperandsMaskIndex),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSetMemoryOperandsMask;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSetMemoryOperandsMask")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSetMemoryOperandsMask, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut memory_access_instruction__ = None;
                let mut memory_operands_mask__ = None;
                let mut memory_operands_mask_index__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::MemoryAccessInstruction => {
                            if memory_access_instruction__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memoryAccessInstruction"));
                            }
                            memory_access_instruction__ = map_.next_value()?;
                        }
                        GeneratedField::MemoryOperandsMask => {
                            if memory_operands_mask__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memoryOperandsMask"));
                            }
                            memory_operands_mask__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::MemoryOperandsMaskIndex => {
                            if memory_operands_mask_index__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memoryOperandsMaskIndex"));
                            }
                            memory_operands_mask_index__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSetMemoryOperandsMask {
                    memory_access_instruction: memory_access_instruction__,
                    memory_operands_mask: memory_operands_mask__.unwrap_or_default(),
                    memory_operands_mask_index: memory_operands_mask_index__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSetMemoryOperandsMask", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSetSelectionControl {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.block_id != 0 {
            len += 1;
        }
        if self.selection_control != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSetSelectionControl", len)?;
        if self.block_id != 0 {
            struct_ser.serialize_field("blockId", &self.block_id)?;
        }
        if self.selection_control != 0 {
            struct_ser.serialize_field("selectionControl", &self.selection_control)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSetSelectionControl {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "block_id",
            "blockId",
            "selection_control",
            "selectionControl",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            BlockId,
            SelectionControl,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "blockId" | "block_id" => Ok(GeneratedField::BlockId),
                            "selectionControl" | "selection_control" => Ok(GeneratedField::SelectionControl),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSetSelectionControl;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSetSelectionControl")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSetSelectionControl, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut block_id__ = None;
                let mut selection_control__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::BlockId => {
                            if block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("blockId"));
                            }
                            block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::SelectionControl => {
                            if selection_control__.is_some() {
                                return Err(serde::de::Error::duplicate_field("selectionControl"));
                            }
                            selection_control__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSetSelectionControl {
                    block_id: block_id__.unwrap_or_default(),
                    selection_control: selection_control__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSetSelectionControl", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSplitBlock {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_to_split_before.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSplitBlock", len)?;
        if let Some(v) = self.instruction_to_split_before.as_ref() {
            struct_ser.serialize_field("instructionToSplitBefore", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSplitBlock {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_to_split_before",
            "instructionToSplitBefore",
            "fresh_id",
            "freshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionToSplitBefore,
            FreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionToSplitBefore" | "instruction_to_split_before" => Ok(GeneratedField::InstructionToSplitBefore),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSplitBlock;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSplitBlock")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSplitBlock, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_to_split_before__ = None;
                let mut fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionToSplitBefore => {
                            if instruction_to_split_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToSplitBefore"));
                            }
                            instruction_to_split_before__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSplitBlock {
                    instruction_to_split_before: instruction_to_split_before__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSplitBlock", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationStore {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.pointer_id != 0 {
            len += 1;
        }
        if self.is_atomic {
            len += 1;
        }
        if self.memory_scope_id != 0 {
            len += 1;
        }
        if self.memory_semantics_id != 0 {
            len += 1;
        }
        if self.value_id != 0 {
            len += 1;
        }
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationStore", len)?;
        if self.pointer_id != 0 {
            struct_ser.serialize_field("pointerId", &self.pointer_id)?;
        }
        if self.is_atomic {
            struct_ser.serialize_field("isAtomic", &self.is_atomic)?;
        }
        if self.memory_scope_id != 0 {
            struct_ser.serialize_field("memoryScopeId", &self.memory_scope_id)?;
        }
        if self.memory_semantics_id != 0 {
            struct_ser.serialize_field("memorySemanticsId", &self.memory_semantics_id)?;
        }
        if self.value_id != 0 {
            struct_ser.serialize_field("valueId", &self.value_id)?;
        }
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationStore {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "pointer_id",
            "pointerId",
            "is_atomic",
            "isAtomic",
            "memory_scope_id",
            "memoryScopeId",
            "memory_semantics_id",
            "memorySemanticsId",
            "value_id",
            "valueId",
            "instruction_to_insert_before",
            "instructionToInsertBefore",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            PointerId,
            IsAtomic,
            MemoryScopeId,
            MemorySemanticsId,
            ValueId,
            InstructionToInsertBefore,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "pointerId" | "pointer_id" => Ok(GeneratedField::PointerId),
                            "isAtomic" | "is_atomic" => Ok(GeneratedField::IsAtomic),
                            "memoryScopeId" | "memory_scope_id" => Ok(GeneratedField::MemoryScopeId),
                            "memorySemanticsId" | "memory_semantics_id" => Ok(GeneratedField::MemorySemanticsId),
                            "valueId" | "value_id" => Ok(GeneratedField::ValueId),
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationStore;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationStore")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationStore, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut pointer_id__ = None;
                let mut is_atomic__ = None;
                let mut memory_scope_id__ = None;
                let mut memory_semantics_id__ = None;
                let mut value_id__ = None;
                let mut instruction_to_insert_before__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::PointerId => {
                            if pointer_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("pointerId"));
                            }
                            pointer_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::IsAtomic => {
                            if is_atomic__.is_some() {
                                return Err(serde::de::Error::duplicate_field("isAtomic"));
                            }
                            is_atomic__ = Some(map_.next_value()?);
                        }
                        GeneratedField::MemoryScopeId => {
                            if memory_scope_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memoryScopeId"));
                            }
                            memory_scope_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::MemorySemanticsId => {
                            if memory_semantics_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("memorySemanticsId"));
                            }
                            memory_semantics_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ValueId => {
                            if value_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("valueId"));
                            }
                            value_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationStore {
                    pointer_id: pointer_id__.unwrap_or_default(),
                    is_atomic: is_atomic__.unwrap_or_default(),
                    memory_scope_id: memory_scope_id__.unwrap_or_default(),
                    memory_semantics_id: memory_semantics_id__.unwrap_or_default(),
                    value_id: value_id__.unwrap_or_default(),
                    instruction_to_insert_before: instruction_to_insert_before__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationStore", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSwapCommutableOperands {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSwapCommutableOperands", len)?;
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSwapCommutableOperands {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_descriptor",
            "instructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSwapCommutableOperands;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSwapCommutableOperands")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSwapCommutableOperands, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationSwapCommutableOperands {
                    instruction_descriptor: instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSwapCommutableOperands", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSwapConditionalBranchOperands {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSwapConditionalBranchOperands", len)?;
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSwapConditionalBranchOperands {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_descriptor",
            "instructionDescriptor",
            "fresh_id",
            "freshId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionDescriptor,
            FreshId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSwapConditionalBranchOperands;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSwapConditionalBranchOperands")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSwapConditionalBranchOperands, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_descriptor__ = None;
                let mut fresh_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSwapConditionalBranchOperands {
                    instruction_descriptor: instruction_descriptor__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSwapConditionalBranchOperands", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSwapFunctionVariables {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.result_id1 != 0 {
            len += 1;
        }
        if self.result_id2 != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSwapFunctionVariables", len)?;
        if self.result_id1 != 0 {
            struct_ser.serialize_field("resultId1", &self.result_id1)?;
        }
        if self.result_id2 != 0 {
            struct_ser.serialize_field("resultId2", &self.result_id2)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSwapFunctionVariables {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "result_id1",
            "resultId1",
            "result_id2",
            "resultId2",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            ResultId1,
            ResultId2,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "resultId1" | "result_id1" => Ok(GeneratedField::ResultId1),
                            "resultId2" | "result_id2" => Ok(GeneratedField::ResultId2),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSwapFunctionVariables;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSwapFunctionVariables")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSwapFunctionVariables, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut result_id1__ = None;
                let mut result_id2__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::ResultId1 => {
                            if result_id1__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId1"));
                            }
                            result_id1__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ResultId2 => {
                            if result_id2__.is_some() {
                                return Err(serde::de::Error::duplicate_field("resultId2"));
                            }
                            result_id2__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSwapFunctionVariables {
                    result_id1: result_id1__.unwrap_or_default(),
                    result_id2: result_id2__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSwapFunctionVariables", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationSwapTwoFunctions {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.function_id1 != 0 {
            len += 1;
        }
        if self.function_id2 != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationSwapTwoFunctions", len)?;
        if self.function_id1 != 0 {
            struct_ser.serialize_field("functionId1", &self.function_id1)?;
        }
        if self.function_id2 != 0 {
            struct_ser.serialize_field("functionId2", &self.function_id2)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationSwapTwoFunctions {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "function_id1",
            "functionId1",
            "function_id2",
            "functionId2",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FunctionId1,
            FunctionId2,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "functionId1" | "function_id1" => Ok(GeneratedField::FunctionId1),
                            "functionId2" | "function_id2" => Ok(GeneratedField::FunctionId2),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationSwapTwoFunctions;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationSwapTwoFunctions")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationSwapTwoFunctions, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut function_id1__ = None;
                let mut function_id2__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FunctionId1 => {
                            if function_id1__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId1"));
                            }
                            function_id1__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FunctionId2 => {
                            if function_id2__.is_some() {
                                return Err(serde::de::Error::duplicate_field("functionId2"));
                            }
                            function_id2__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationSwapTwoFunctions {
                    function_id1: function_id1__.unwrap_or_default(),
                    function_id2: function_id2__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationSwapTwoFunctions", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationToggleAccessChainInstruction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_descriptor.is_some() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationToggleAccessChainInstruction", len)?;
        if let Some(v) = self.instruction_descriptor.as_ref() {
            struct_ser.serialize_field("instructionDescriptor", v)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationToggleAccessChainInstruction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_descriptor",
            "instructionDescriptor",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionDescriptor,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionDescriptor" | "instruction_descriptor" => Ok(GeneratedField::InstructionDescriptor),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationToggleAccessChainInstruction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationToggleAccessChainInstruction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationToggleAccessChainInstruction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_descriptor__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionDescriptor => {
                            if instruction_descriptor__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionDescriptor"));
                            }
                            instruction_descriptor__ = map_.next_value()?;
                        }
                    }
                }
                Ok(TransformationToggleAccessChainInstruction {
                    instruction_descriptor: instruction_descriptor__,
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationToggleAccessChainInstruction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationVectorShuffle {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_to_insert_before.is_some() {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.vector1 != 0 {
            len += 1;
        }
        if self.vector2 != 0 {
            len += 1;
        }
        if !self.component.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationVectorShuffle", len)?;
        if let Some(v) = self.instruction_to_insert_before.as_ref() {
            struct_ser.serialize_field("instructionToInsertBefore", v)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.vector1 != 0 {
            struct_ser.serialize_field("vector1", &self.vector1)?;
        }
        if self.vector2 != 0 {
            struct_ser.serialize_field("vector2", &self.vector2)?;
        }
        if !self.component.is_empty() {
            struct_ser.serialize_field("component", &self.component)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationVectorShuffle {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_to_insert_before",
            "instructionToInsertBefore",
            "fresh_id",
            "freshId",
            "vector1",
            "vector2",
            "component",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionToInsertBefore,
            FreshId,
            Vector1,
            Vector2,
            Component,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionToInsertBefore" | "instruction_to_insert_before" => Ok(GeneratedField::InstructionToInsertBefore),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "vector1" => Ok(GeneratedField::Vector1),
                            "vector2" => Ok(GeneratedField::Vector2),
                            "component" => Ok(GeneratedField::Component),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationVectorShuffle;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationVectorShuffle")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationVectorShuffle, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_to_insert_before__ = None;
                let mut fresh_id__ = None;
                let mut vector1__ = None;
                let mut vector2__ = None;
                let mut component__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionToInsertBefore => {
                            if instruction_to_insert_before__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionToInsertBefore"));
                            }
                            instruction_to_insert_before__ = map_.next_value()?;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Vector1 => {
                            if vector1__.is_some() {
                                return Err(serde::de::Error::duplicate_field("vector1"));
                            }
                            vector1__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Vector2 => {
                            if vector2__.is_some() {
                                return Err(serde::de::Error::duplicate_field("vector2"));
                            }
                            vector2__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Component => {
                            if component__.is_some() {
                                return Err(serde::de::Error::duplicate_field("component"));
                            }
                            component__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(TransformationVectorShuffle {
                    instruction_to_insert_before: instruction_to_insert_before__,
                    fresh_id: fresh_id__.unwrap_or_default(),
                    vector1: vector1__.unwrap_or_default(),
                    vector2: vector2__.unwrap_or_default(),
                    component: component__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationVectorShuffle", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationWrapEarlyTerminatorInFunction {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.early_terminator_instruction.is_some() {
            len += 1;
        }
        if self.returned_value_id != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationWrapEarlyTerminatorInFunction", len)?;
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if let Some(v) = self.early_terminator_instruction.as_ref() {
            struct_ser.serialize_field("earlyTerminatorInstruction", v)?;
        }
        if self.returned_value_id != 0 {
            struct_ser.serialize_field("returnedValueId", &self.returned_value_id)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationWrapEarlyTerminatorInFunction {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "fresh_id",
            "freshId",
            "early_terminator_instruction",
            "earlyTerminatorInstruction",
            "returned_value_id",
            "returnedValueId",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            FreshId,
            EarlyTerminatorInstruction,
            ReturnedValueId,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "earlyTerminatorInstruction" | "early_terminator_instruction" => Ok(GeneratedField::EarlyTerminatorInstruction),
                            "returnedValueId" | "returned_value_id" => Ok(GeneratedField::ReturnedValueId),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationWrapEarlyTerminatorInFunction;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationWrapEarlyTerminatorInFunction")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationWrapEarlyTerminatorInFunction, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut fresh_id__ = None;
                let mut early_terminator_instruction__ = None;
                let mut returned_value_id__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::EarlyTerminatorInstruction => {
                            if early_terminator_instruction__.is_some() {
                                return Err(serde::de::Error::duplicate_field("earlyTerminatorInstruction"));
                            }
                            early_terminator_instruction__ = map_.next_value()?;
                        }
                        GeneratedField::ReturnedValueId => {
                            if returned_value_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("returnedValueId"));
                            }
                            returned_value_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationWrapEarlyTerminatorInFunction {
                    fresh_id: fresh_id__.unwrap_or_default(),
                    early_terminator_instruction: early_terminator_instruction__,
                    returned_value_id: returned_value_id__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationWrapEarlyTerminatorInFunction", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationWrapRegionInSelection {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.region_entry_block_id != 0 {
            len += 1;
        }
        if self.region_exit_block_id != 0 {
            len += 1;
        }
        if self.branch_condition {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationWrapRegionInSelection", len)?;
        if self.region_entry_block_id != 0 {
            struct_ser.serialize_field("regionEntryBlockId", &self.region_entry_block_id)?;
        }
        if self.region_exit_block_id != 0 {
            struct_ser.serialize_field("regionExitBlockId", &self.region_exit_block_id)?;
        }
        if self.branch_condition {
            struct_ser.serialize_field("branchCondition", &self.branch_condition)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationWrapRegionInSelection {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "region_entry_block_id",
            "regionEntryBlockId",
            "region_exit_block_id",
            "regionExitBlockId",
            "branch_condition",
            "branchCondition",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            RegionEntryBlockId,
            RegionExitBlockId,
            BranchCondition,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "regionEntryBlockId" | "region_entry_block_id" => Ok(GeneratedField::RegionEntryBlockId),
                            "regionExitBlockId" | "region_exit_block_id" => Ok(GeneratedField::RegionExitBlockId),
                            "branchCondition" | "branch_condition" => Ok(GeneratedField::BranchCondition),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationWrapRegionInSelection;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationWrapRegionInSelection")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationWrapRegionInSelection, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut region_entry_block_id__ = None;
                let mut region_exit_block_id__ = None;
                let mut branch_condition__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::RegionEntryBlockId => {
                            if region_entry_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("regionEntryBlockId"));
                            }
                            region_entry_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::RegionExitBlockId => {
                            if region_exit_block_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("regionExitBlockId"));
                            }
                            region_exit_block_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::BranchCondition => {
                            if branch_condition__.is_some() {
                                return Err(serde::de::Error::duplicate_field("branchCondition"));
                            }
                            branch_condition__ = Some(map_.next_value()?);
                        }
                    }
                }
                Ok(TransformationWrapRegionInSelection {
                    region_entry_block_id: region_entry_block_id__.unwrap_or_default(),
                    region_exit_block_id: region_exit_block_id__.unwrap_or_default(),
                    branch_condition: branch_condition__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationWrapRegionInSelection", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for TransformationWrapVectorSynonym {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.instruction_id != 0 {
            len += 1;
        }
        if self.vector_operand1 != 0 {
            len += 1;
        }
        if self.vector_operand2 != 0 {
            len += 1;
        }
        if self.fresh_id != 0 {
            len += 1;
        }
        if self.scalar_position != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.TransformationWrapVectorSynonym", len)?;
        if self.instruction_id != 0 {
            struct_ser.serialize_field("instructionId", &self.instruction_id)?;
        }
        if self.vector_operand1 != 0 {
            struct_ser.serialize_field("vectorOperand1", &self.vector_operand1)?;
        }
        if self.vector_operand2 != 0 {
            struct_ser.serialize_field("vectorOperand2", &self.vector_operand2)?;
        }
        if self.fresh_id != 0 {
            struct_ser.serialize_field("freshId", &self.fresh_id)?;
        }
        if self.scalar_position != 0 {
            struct_ser.serialize_field("scalarPosition", &self.scalar_position)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for TransformationWrapVectorSynonym {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "instruction_id",
            "instructionId",
            "vector_operand1",
            "vectorOperand1",
            "vector_operand2",
            "vectorOperand2",
            "fresh_id",
            "freshId",
            "scalar_position",
            "scalarPosition",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            InstructionId,
            VectorOperand1,
            VectorOperand2,
            FreshId,
            ScalarPosition,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "instructionId" | "instruction_id" => Ok(GeneratedField::InstructionId),
                            "vectorOperand1" | "vector_operand1" => Ok(GeneratedField::VectorOperand1),
                            "vectorOperand2" | "vector_operand2" => Ok(GeneratedField::VectorOperand2),
                            "freshId" | "fresh_id" => Ok(GeneratedField::FreshId),
                            "scalarPosition" | "scalar_position" => Ok(GeneratedField::ScalarPosition),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = TransformationWrapVectorSynonym;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.TransformationWrapVectorSynonym")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<TransformationWrapVectorSynonym, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut instruction_id__ = None;
                let mut vector_operand1__ = None;
                let mut vector_operand2__ = None;
                let mut fresh_id__ = None;
                let mut scalar_position__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::InstructionId => {
                            if instruction_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("instructionId"));
                            }
                            instruction_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::VectorOperand1 => {
                            if vector_operand1__.is_some() {
                                return Err(serde::de::Error::duplicate_field("vectorOperand1"));
                            }
                            vector_operand1__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::VectorOperand2 => {
                            if vector_operand2__.is_some() {
                                return Err(serde::de::Error::duplicate_field("vectorOperand2"));
                            }
                            vector_operand2__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::FreshId => {
                            if fresh_id__.is_some() {
                                return Err(serde::de::Error::duplicate_field("freshId"));
                            }
                            fresh_id__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::ScalarPosition => {
                            if scalar_position__.is_some() {
                                return Err(serde::de::Error::duplicate_field("scalarPosition"));
                            }
                            scalar_position__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(TransformationWrapVectorSynonym {
                    instruction_id: instruction_id__.unwrap_or_default(),
                    vector_operand1: vector_operand1__.unwrap_or_default(),
                    vector_operand2: vector_operand2__.unwrap_or_default(),
                    fresh_id: fresh_id__.unwrap_or_default(),
                    scalar_position: scalar_position__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.TransformationWrapVectorSynonym", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for UInt32Pair {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.first != 0 {
            len += 1;
        }
        if self.second != 0 {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.UInt32Pair", len)?;
        if self.first != 0 {
            struct_ser.serialize_field("first", &self.first)?;
        }
        if self.second != 0 {
            struct_ser.serialize_field("second", &self.second)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for UInt32Pair {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "first",
            "second",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            First,
            Second,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "first" => Ok(GeneratedField::First),
                            "second" => Ok(GeneratedField::Second),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = UInt32Pair;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.UInt32Pair")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<UInt32Pair, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut first__ = None;
                let mut second__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::First => {
                            if first__.is_some() {
                                return Err(serde::de::Error::duplicate_field("first"));
                            }
                            first__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Second => {
                            if second__.is_some() {
                                return Err(serde::de::Error::duplicate_field("second"));
                            }
                            second__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                    }
                }
                Ok(UInt32Pair {
                    first: first__.unwrap_or_default(),
                    second: second__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.UInt32Pair", FIELDS, GeneratedVisitor)
    }
}
impl serde::Serialize for UniformBufferElementDescriptor {
    #[allow(deprecated)]
    fn serialize<S>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error>
    where
        S: serde::Serializer,
    {
        use serde::ser::SerializeStruct;
        let mut len = 0;
        if self.descriptor_set != 0 {
            len += 1;
        }
        if self.binding != 0 {
            len += 1;
        }
        if !self.index.is_empty() {
            len += 1;
        }
        let mut struct_ser = serializer.serialize_struct("spvtools.fuzz.protobufs.UniformBufferElementDescriptor", len)?;
        if self.descriptor_set != 0 {
            struct_ser.serialize_field("descriptorSet", &self.descriptor_set)?;
        }
        if self.binding != 0 {
            struct_ser.serialize_field("binding", &self.binding)?;
        }
        if !self.index.is_empty() {
            struct_ser.serialize_field("index", &self.index)?;
        }
        struct_ser.end()
    }
}
impl<'de> serde::Deserialize<'de> for UniformBufferElementDescriptor {
    #[allow(deprecated)]
    fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        const FIELDS: &[&str] = &[
            "descriptor_set",
            "descriptorSet",
            "binding",
            "index",
        ];

        #[allow(clippy::enum_variant_names)]
        enum GeneratedField {
            DescriptorSet,
            Binding,
            Index,
        }
        impl<'de> serde::Deserialize<'de> for GeneratedField {
            fn deserialize<D>(deserializer: D) -> std::result::Result<GeneratedField, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                struct GeneratedVisitor;

                impl serde::de::Visitor<'_> for GeneratedVisitor {
                    type Value = GeneratedField;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        write!(formatter, "expected one of: {:?}", &FIELDS)
                    }

                    #[allow(unused_variables)]
                    fn visit_str<E>(self, value: &str) -> std::result::Result<GeneratedField, E>
                    where
                        E: serde::de::Error,
                    {
                        match value {
                            "descriptorSet" | "descriptor_set" => Ok(GeneratedField::DescriptorSet),
                            "binding" => Ok(GeneratedField::Binding),
                            "index" => Ok(GeneratedField::Index),
                            _ => Err(serde::de::Error::unknown_field(value, FIELDS)),
                        }
                    }
                }
                deserializer.deserialize_identifier(GeneratedVisitor)
            }
        }
        struct GeneratedVisitor;
        impl<'de> serde::de::Visitor<'de> for GeneratedVisitor {
            type Value = UniformBufferElementDescriptor;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("struct spvtools.fuzz.protobufs.UniformBufferElementDescriptor")
            }

            fn visit_map<V>(self, mut map_: V) -> std::result::Result<UniformBufferElementDescriptor, V::Error>
                where
                    V: serde::de::MapAccess<'de>,
            {
                let mut descriptor_set__ = None;
                let mut binding__ = None;
                let mut index__ = None;
                while let Some(k) = map_.next_key()? {
                    match k {
                        GeneratedField::DescriptorSet => {
                            if descriptor_set__.is_some() {
                                return Err(serde::de::Error::duplicate_field("descriptorSet"));
                            }
                            descriptor_set__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Binding => {
                            if binding__.is_some() {
                                return Err(serde::de::Error::duplicate_field("binding"));
                            }
                            binding__ = 
                                Some(map_.next_value::<::pbjson::private::NumberDeserialize<_>>()?.0)
                            ;
                        }
                        GeneratedField::Index => {
                            if index__.is_some() {
                                return Err(serde::de::Error::duplicate_field("index"));
                            }
                            index__ = 
                                Some(map_.next_value::<Vec<::pbjson::private::NumberDeserialize<_>>>()?
                                    .into_iter().map(|x| x.0).collect())
                            ;
                        }
                    }
                }
                Ok(UniformBufferElementDescriptor {
                    descriptor_set: descriptor_set__.unwrap_or_default(),
                    binding: binding__.unwrap_or_default(),
                    index: index__.unwrap_or_default(),
                })
            }
        }
        deserializer.deserialize_struct("spvtools.fuzz.protobufs.UniformBufferElementDescriptor", FIELDS, GeneratedVisitor)
    }
}
