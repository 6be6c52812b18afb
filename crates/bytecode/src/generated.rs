//! Generated from `crates/bytecode/ops.yaml` by `cargo xtask gen`. Do not edit.

use colobus_abi::{Special, indexed_enum};

use crate::encoding::Reader;
use crate::{CodeBuilder, ConstId, IcId, Label, OpInfo, Operand, Pc, Reg, RegList, RegOrInt, Targets};

indexed_enum! {
    /// An op, without its operands.
    pub enum Op {
        Move,
        LoadSpecial,
        LoadConst,
        GetField,
        Jump,
        JumpIfTruthy,
        JumpIfSpecial,
        JumpIfNullish,
        JumpIfObject,
        Switch,
        LoopHead,
        Return,
        Catch,
        Throw,
        Debugger,
        Waypoint,
        ThrowError,
        Not,
        IsSpecial,
        IsNullish,
        TypeOfIs,
        TypeOf,
        Add,
        Sub,
        Mul,
        Div,
        Rem,
        Pow,
        BitAnd,
        BitOr,
        BitXor,
        Shl,
        Shr,
        Ushr,
        Neg,
        BitNot,
        Inc,
        Dec,
        ToNumber,
        ToNumeric,
        Equal,
        StrictEqual,
        Less,
        LessEqual,
        Greater,
        GreaterEqual,
        JumpIfEqual,
        JumpIfStrictEqual,
        JumpIfLess,
        JumpIfLessEqual,
        JumpIfGreater,
        JumpIfGreaterEqual,
        InstanceOf,
        In,
        ToString,
        ToPropertyKey,
        ToObject,
        CoerceThis,
        GetProp,
        SetProp,
        DefineProp,
        GetElem,
        SetElem,
        DefineElem,
        Delete,
        GetGlobal,
        SetGlobal,
        HasGlobal,
        InitGlobal,
        DeleteGlobal,
        DeclareGlobals,
        DefineGlobalFunction,
        DeclareHoistedGlobal,
        SetHoistedGlobal,
        FindBinding,
        GetBinding,
        SetBinding,
        DeclareEvalVar,
        DirectEval,
        LoadCalleeScope,
        NewScope,
        CopyScope,
        GetSlot,
        SetSlot,
        CheckInitialized,
        NewClosure,
        NewObject,
        NewArray,
        NewArguments,
        NewRest,
        NewMappedArguments,
        NewConstArray,
        AppendElements,
        NewRegExp,
        AppendSpread,
        CopyProperties,
        CloneObject,
        SetLiteralPrototype,
        GetTemplate,
        CheckItem,
        NewTuple,
        NewRecord,
        AppendItems,
        ToTuple,
        DefineField,
        ToRecord,
        WithField,
        LinkClass,
        DefineMethod,
        SetFunctionName,
        NewPrivateName,
        GetPrototype,
        GetSuper,
        SetSuper,
        Call,
        CallMethod,
        New,
        NewSpread,
        ThrowBadResult,
        ForInKeys,
        ForInKey,
        ArrayCursor,
        IsIterationPlain,
        ArrayStep,
        IteratorAt,
        ThrowNotIterable,
        CloseIterator,
        NewAsyncFromSync,
        AddResource,
        DisposeNext,
        SuppressError,
        ImportMeta,
        ImportCall,
        Resume,
        NewCoroutine,
        Suspend,
        FinishGenerator,
        Await,
        SettleAsync,
    }
}

/// The kinds of inline cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IcKind {
    TypeOf,
    Binary,
    Unary,
    Compare,
    InstanceOf,
    In,
    ToString,
    ToPropertyKey,
    ToObject,
    CoerceThis,
    GetProp,
    SetProp,
    DefineProp,
    GetElem,
    SetElem,
    DefineElem,
    GetGlobal,
    SetGlobal,
    CheckItem,
    ToRecord,
    WithField,
    GetPrototype,
    GetSuper,
    Call,
    New,
    ForInKey,
    ArrayCursor,
    IsIterationPlain,
    ArrayStep,
}

static INFO: &[OpInfo] = &[
    OpInfo {
        name: "Move",
        operand_names: &["dst", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "LoadSpecial",
        operand_names: &["dst", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "LoadConst",
        operand_names: &["dst", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "GetField",
        operand_names: &["dst", "object", "field"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "Jump",
        operand_names: &["target"],
        ic: None,
        has_site: false,
        falls_through: false,
        throws: false,
    },
    OpInfo {
        name: "JumpIfTruthy",
        operand_names: &["value", "sense", "target"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "JumpIfSpecial",
        operand_names: &["value", "special", "sense", "target"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "JumpIfNullish",
        operand_names: &["value", "sense", "target"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "JumpIfObject",
        operand_names: &["value", "sense", "target"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "Switch",
        operand_names: &["value", "low", "targets"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "LoopHead",
        operand_names: &[],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Return",
        operand_names: &["value"],
        ic: None,
        has_site: false,
        falls_through: false,
        throws: false,
    },
    OpInfo {
        name: "Catch",
        operand_names: &["dst"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "Throw",
        operand_names: &["value"],
        ic: None,
        has_site: false,
        falls_through: false,
        throws: true,
    },
    OpInfo {
        name: "Debugger",
        operand_names: &[],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Waypoint",
        operand_names: &["index"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ThrowError",
        operand_names: &["kind", "message"],
        ic: None,
        has_site: false,
        falls_through: false,
        throws: true,
    },
    OpInfo {
        name: "Not",
        operand_names: &["dst", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "IsSpecial",
        operand_names: &["dst", "value", "special"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "IsNullish",
        operand_names: &["dst", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "TypeOfIs",
        operand_names: &["dst", "value", "expected"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "TypeOf",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::TypeOf),
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "Add",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Sub",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Mul",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Div",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Rem",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Pow",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "BitAnd",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "BitOr",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "BitXor",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Shl",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Shr",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Ushr",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Binary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Neg",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::Unary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "BitNot",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::Unary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Inc",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::Unary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Dec",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::Unary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToNumber",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::Unary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToNumeric",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::Unary),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Equal",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "StrictEqual",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Less",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "LessEqual",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Greater",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "GreaterEqual",
        operand_names: &["dst", "lhs", "rhs"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "JumpIfEqual",
        operand_names: &["lhs", "rhs", "sense", "target"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "JumpIfStrictEqual",
        operand_names: &["lhs", "rhs", "sense", "target"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "JumpIfLess",
        operand_names: &["lhs", "rhs", "sense", "target"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "JumpIfLessEqual",
        operand_names: &["lhs", "rhs", "sense", "target"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "JumpIfGreater",
        operand_names: &["lhs", "rhs", "sense", "target"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "JumpIfGreaterEqual",
        operand_names: &["lhs", "rhs", "sense", "target"],
        ic: Some(IcKind::Compare),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "InstanceOf",
        operand_names: &["dst", "value", "constructor"],
        ic: Some(IcKind::InstanceOf),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "In",
        operand_names: &["dst", "key", "object"],
        ic: Some(IcKind::In),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToString",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::ToString),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToPropertyKey",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::ToPropertyKey),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToObject",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::ToObject),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "CoerceThis",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::CoerceThis),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "GetProp",
        operand_names: &["dst", "object", "name"],
        ic: Some(IcKind::GetProp),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetProp",
        operand_names: &["object", "name", "value", "strict"],
        ic: Some(IcKind::SetProp),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DefineProp",
        operand_names: &["object", "name", "value"],
        ic: Some(IcKind::DefineProp),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "GetElem",
        operand_names: &["dst", "object", "key"],
        ic: Some(IcKind::GetElem),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetElem",
        operand_names: &["object", "key", "value", "strict"],
        ic: Some(IcKind::SetElem),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DefineElem",
        operand_names: &["object", "key", "value"],
        ic: Some(IcKind::DefineElem),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Delete",
        operand_names: &["dst", "object", "key", "strict"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "GetGlobal",
        operand_names: &["dst", "name", "lenient"],
        ic: Some(IcKind::GetGlobal),
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetGlobal",
        operand_names: &["name", "value", "strict"],
        ic: Some(IcKind::SetGlobal),
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "HasGlobal",
        operand_names: &["dst", "name"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "InitGlobal",
        operand_names: &["name", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DeleteGlobal",
        operand_names: &["dst", "name"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DeclareGlobals",
        operand_names: &["vars", "functions", "lets", "consts", "deletable"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DefineGlobalFunction",
        operand_names: &["name", "function", "deletable"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DeclareHoistedGlobal",
        operand_names: &["name", "deletable"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetHoistedGlobal",
        operand_names: &["name", "function"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "FindBinding",
        operand_names: &["dst", "object", "name", "is_with"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "GetBinding",
        operand_names: &["dst", "object", "name", "strict"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetBinding",
        operand_names: &["object", "name", "value", "strict"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DeclareEvalVar",
        operand_names: &["dst", "variables", "name"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DirectEval",
        operand_names: &["dst", "callee", "this", "args", "scope", "eval_site"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "LoadCalleeScope",
        operand_names: &["dst"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewScope",
        operand_names: &["dst", "parent", "slots", "holes"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "CopyScope",
        operand_names: &["dst", "scope", "slots"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "GetSlot",
        operand_names: &["dst", "scope", "hops", "slot", "once"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "SetSlot",
        operand_names: &["scope", "hops", "slot", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "CheckInitialized",
        operand_names: &["value", "name"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "NewClosure",
        operand_names: &["dst", "function", "scope"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewObject",
        operand_names: &["dst", "names", "spare", "values"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewArray",
        operand_names: &["dst", "values"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewArguments",
        operand_names: &["dst", "callee", "strict", "actuals"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewRest",
        operand_names: &["dst", "skip", "actuals"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewMappedArguments",
        operand_names: &["dst", "callee", "scope", "slots", "actuals"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewConstArray",
        operand_names: &["dst", "values"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "AppendElements",
        operand_names: &["array", "values"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "NewRegExp",
        operand_names: &["dst", "pattern", "flags"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "AppendSpread",
        operand_names: &["array", "iterable"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "CopyProperties",
        operand_names: &["object", "source", "excluded"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "CloneObject",
        operand_names: &["dst", "source"],
        ic: None,
        has_site: true,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetLiteralPrototype",
        operand_names: &["object", "prototype"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "GetTemplate",
        operand_names: &["dst", "strings"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "CheckItem",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::CheckItem),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "NewTuple",
        operand_names: &["dst", "items"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewRecord",
        operand_names: &["dst", "keys", "values"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "AppendItems",
        operand_names: &["array", "iterable"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToTuple",
        operand_names: &["dst", "array"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DefineField",
        operand_names: &["object", "key", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ToRecord",
        operand_names: &["dst", "source"],
        ic: Some(IcKind::ToRecord),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "WithField",
        operand_names: &["dst", "record", "name", "value"],
        ic: Some(IcKind::WithField),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "LinkClass",
        operand_names: &["dst", "constructor", "heritage"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DefineMethod",
        operand_names: &["object", "key", "function", "kind", "enumerable"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetFunctionName",
        operand_names: &["function", "key", "kind"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "NewPrivateName",
        operand_names: &["dst", "description"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "GetPrototype",
        operand_names: &["dst", "object"],
        ic: Some(IcKind::GetPrototype),
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "GetSuper",
        operand_names: &["dst", "base", "key", "this"],
        ic: Some(IcKind::GetSuper),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SetSuper",
        operand_names: &["base", "key", "this", "value", "strict"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Call",
        operand_names: &["dst", "callee", "args"],
        ic: Some(IcKind::Call),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "CallMethod",
        operand_names: &["dst", "callee", "this", "args"],
        ic: Some(IcKind::Call),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "New",
        operand_names: &["dst", "callee", "new_target", "args"],
        ic: Some(IcKind::New),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "NewSpread",
        operand_names: &["dst", "callee", "new_target", "args"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ThrowBadResult",
        operand_names: &["value"],
        ic: None,
        has_site: false,
        falls_through: false,
        throws: true,
    },
    OpInfo {
        name: "ForInKeys",
        operand_names: &["dst", "object"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ForInKey",
        operand_names: &["dst", "object", "keys", "index"],
        ic: Some(IcKind::ForInKey),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ArrayCursor",
        operand_names: &["dst", "value"],
        ic: Some(IcKind::ArrayCursor),
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "IsIterationPlain",
        operand_names: &["dst"],
        ic: Some(IcKind::IsIterationPlain),
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "ArrayStep",
        operand_names: &["dst", "array", "cursor"],
        ic: Some(IcKind::ArrayStep),
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "IteratorAt",
        operand_names: &["dst", "array", "cursor"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ThrowNotIterable",
        operand_names: &["value"],
        ic: None,
        has_site: false,
        falls_through: false,
        throws: true,
    },
    OpInfo {
        name: "CloseIterator",
        operand_names: &["iterator", "quietly"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "NewAsyncFromSync",
        operand_names: &["dst", "iterator", "next"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "AddResource",
        operand_names: &["resources", "value", "awaits"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "DisposeNext",
        operand_names: &["dst", "resources"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SuppressError",
        operand_names: &["dst", "error", "earlier"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "ImportMeta",
        operand_names: &["dst", "module"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "ImportCall",
        operand_names: &["dst", "referrer", "specifier", "options"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Resume",
        operand_names: &[],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "NewCoroutine",
        operand_names: &["dst", "callee", "this"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Suspend",
        operand_names: &["dst", "coroutine", "value", "point"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: false,
    },
    OpInfo {
        name: "FinishGenerator",
        operand_names: &["dst", "generator", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "Await",
        operand_names: &["dst", "coroutine", "value"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
    OpInfo {
        name: "SettleAsync",
        operand_names: &["dst", "coroutine", "value", "rejects"],
        ic: None,
        has_site: false,
        falls_through: true,
        throws: true,
    },
];

impl Op {
    #[inline]
    pub fn info(self) -> &'static OpInfo {
        &INFO[self as usize]
    }
}

/// A decoded instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instr<'a> {
    /// Copies a register or an integer.
    Move { dst: Reg, value: RegOrInt },
    /// Loads undefined, null, a boolean or the hole.
    LoadSpecial { dst: Reg, value: Special },
    /// Loads a number, a string, a BigInt or a tuple.
    LoadConst { dst: Reg, value: ConstId },
    /// Reads an internal field of an object that is known to have it.
    GetField { dst: Reg, object: Reg, field: u32 },
    /// Jumps. Only a `LoopHead` may be the target of a jump backwards, of any kind.
    Jump { target: Pc },
    /// Branches on ToBoolean.
    JumpIfTruthy { value: Reg, sense: bool, target: Pc },
    /// Branches on identity with a special value.
    JumpIfSpecial { value: Reg, special: Special, sense: bool, target: Pc },
    /// Branches on whether the value is null or undefined.
    JumpIfNullish { value: Reg, sense: bool, target: Pc },
    /// Branches on whether the value is an object.
    JumpIfObject { value: Reg, sense: bool, target: Pc },
    /// Jumps to `targets[value - low]` if the value is a number that selects one, else goes on.
    Switch { value: Reg, low: u32, targets: Targets<'a> },
    /// Starts each turn of a loop. It takes interrupts, and is where a frame changes tier.
    LoopHead { ic: IcId },
    /// Leaves the function.
    Return { value: Reg },
    /// Takes the pending exception. Every handler starts with it.
    Catch { dst: Reg, ic: IcId },
    /// Throws the value.
    Throw { value: Reg },
    /// Tells the host's hook and the debugger of a `debugger` statement.
    Debugger {},
    /// A place at which a debugger can pause. Only debuggable code has it.
    Waypoint { index: u32 },
    /// Throws a new error. `kind` is an `ErrorKind`.
    ThrowError { kind: u32, message: ConstId },
    /// The `!` operator.
    Not { dst: Reg, value: Reg },
    /// Tests identity with a special value.
    IsSpecial { dst: Reg, value: Reg, special: Special },
    /// Tests for null or undefined.
    IsNullish { dst: Reg, value: Reg },
    /// Compares `typeof value` with a literal. `expected` is a `TypeName`.
    TypeOfIs { dst: Reg, value: Reg, expected: u32 },
    /// The `typeof` operator.
    TypeOf { dst: Reg, value: Reg, ic: IcId },
    /// The `+` operator.
    Add { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `-` operator.
    Sub { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `*` operator.
    Mul { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `/` operator.
    Div { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `%` operator.
    Rem { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `**` operator.
    Pow { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `&` operator.
    BitAnd { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `|` operator.
    BitOr { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `^` operator.
    BitXor { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `<<` operator.
    Shl { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `>>` operator.
    Shr { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `>>>` operator.
    Ushr { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// Unary `-`.
    Neg { dst: Reg, value: Reg, ic: IcId },
    /// The `~` operator.
    BitNot { dst: Reg, value: Reg, ic: IcId },
    /// ToNumeric, plus one.
    Inc { dst: Reg, value: Reg, ic: IcId },
    /// ToNumeric, minus one.
    Dec { dst: Reg, value: Reg, ic: IcId },
    /// Unary `+`.
    ToNumber { dst: Reg, value: Reg, ic: IcId },
    /// The value of `x++` and `x--`.
    ToNumeric { dst: Reg, value: Reg, ic: IcId },
    /// The `==` operator.
    Equal { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `===` operator.
    StrictEqual { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `<` operator.
    Less { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `<=` operator.
    LessEqual { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `>` operator.
    Greater { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// The `>=` operator.
    GreaterEqual { dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId },
    /// Branches on `==`.
    JumpIfEqual { lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId },
    /// Branches on `===`.
    JumpIfStrictEqual { lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId },
    /// Branches on `<`.
    JumpIfLess { lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId },
    /// Branches on `<=`.
    JumpIfLessEqual { lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId },
    /// Branches on `>`.
    JumpIfGreater { lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId },
    /// Branches on `>=`.
    JumpIfGreaterEqual { lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId },
    /// The `instanceof` operator.
    InstanceOf { dst: Reg, value: Reg, constructor: Reg, ic: IcId },
    /// The `in` operator.
    In { dst: Reg, key: Reg, object: Reg, ic: IcId },
    /// ToString, for a template's substitution.
    ToString { dst: Reg, value: Reg, ic: IcId },
    /// ToPropertyKey. The result is an int32, a string or a symbol.
    ToPropertyKey { dst: Reg, value: Reg, ic: IcId },
    /// ToObject.
    ToObject { dst: Reg, value: Reg, ic: IcId },
    /// The `this` of a sloppy function.
    CoerceThis { dst: Reg, value: Reg, ic: IcId },
    /// Reads `object.name`.
    GetProp { dst: Reg, object: Reg, name: ConstId, ic: IcId },
    /// Assigns to `object.name`.
    SetProp { object: Reg, name: ConstId, value: Reg, strict: bool, ic: IcId },
    /// CreateDataPropertyOrThrow, for literals and class fields.
    DefineProp { object: Reg, name: ConstId, value: Reg, ic: IcId },
    /// Reads `object[key]`.
    GetElem { dst: Reg, object: Reg, key: RegOrInt, ic: IcId },
    /// Assigns to `object[key]`.
    SetElem { object: Reg, key: RegOrInt, value: Reg, strict: bool, ic: IcId },
    /// CreateDataPropertyOrThrow with a computed key.
    DefineElem { object: Reg, key: Reg, value: Reg, ic: IcId },
    /// The `delete` operator on `object[key]`.
    Delete { dst: Reg, object: Reg, key: Reg, strict: bool },
    /// Reads a global lexical or a property of the global object. With `lenient`, a missing one is undefined.
    GetGlobal { dst: Reg, name: ConstId, lenient: bool, ic: IcId },
    /// Assigns to a global lexical or a property of the global object.
    SetGlobal { name: ConstId, value: Reg, strict: bool, ic: IcId },
    /// Whether the name resolves, which strict code must know before it evaluates what to assign.
    HasGlobal { dst: Reg, name: ConstId },
    /// Initializes a global `let`, `const` or `class`.
    InitGlobal { name: ConstId, value: Reg },
    /// Sloppy `delete name`, for a name that resolves to the global scope.
    DeleteGlobal { dst: Reg, name: ConstId },
    /// Checks, then creates, the global declarations of a script or (if `deletable`) an eval. Each constant is a list of names.
    DeclareGlobals { vars: ConstId, functions: ConstId, lets: ConstId, consts: ConstId, deletable: bool },
    /// CreateGlobalFunctionBinding.
    DefineGlobalFunction { name: ConstId, function: Reg, deletable: bool },
    /// Creates the global `var` for a function in a block, unless something forbids it.
    DeclareHoistedGlobal { name: ConstId, deletable: bool },
    /// Assigns a function in a block to its global `var`, unless a lexical binding has the name.
    SetHoistedGlobal { name: ConstId, function: Reg },
    /// The object if it has a binding of this name, else undefined. `with` heeds `Symbol.unscopables`.
    FindBinding { dst: Reg, object: Reg, name: ConstId, is_with: bool },
    /// Reads a binding that `FindBinding` found.
    GetBinding { dst: Reg, object: Reg, name: ConstId, strict: bool },
    /// Assigns to a binding that `FindBinding` found.
    SetBinding { object: Reg, name: ConstId, value: Reg, strict: bool },
    /// Adds a `var` to the object of those that `eval`s declared in a function, made now if undefined.
    DeclareEvalVar { dst: Reg, variables: Reg, name: ConstId },
    /// Calls with the elements of a fresh array, as a direct `eval` if the callee is the real one.
    DirectEval { dst: Reg, callee: Reg, this: Reg, args: Reg, scope: Reg, eval_site: u32, ic: IcId },
    /// Loads the scope record that the running function closed over, or undefined.
    LoadCalleeScope { dst: Reg },
    /// Makes a scope record. The first `holes` of its `slots` start as the hole, the rest as undefined.
    NewScope { dst: Reg, parent: Reg, slots: u32, holes: u32 },
    /// Copies a record of `slots` slots, for the next turn of a loop.
    CopyScope { dst: Reg, scope: Reg, slots: u32 },
    /// Reads a captured variable. With `once`, it never changes after it first holds something other than undefined or the hole.
    GetSlot { dst: Reg, scope: Reg, hops: u32, slot: u32, once: bool },
    /// Writes a captured variable.
    SetSlot { scope: Reg, hops: u32, slot: u32, value: Reg },
    /// Throws a ReferenceError if the value is the hole. The name `this` stands for an uncalled `super()`.
    CheckInitialized { value: Reg, name: ConstId },
    /// Makes a function object.
    NewClosure { dst: Reg, function: ConstId, scope: Reg },
    /// Makes a plain object whose first properties are the distinct, non-index `names` with these values. `spare` more are expected.
    NewObject { dst: Reg, names: ConstId, spare: u32, values: RegList<'a>, ic: IcId },
    /// Makes an array of these values. A hole is an elision.
    NewArray { dst: Reg, values: RegList<'a>, ic: IcId },
    /// Makes an `arguments` object that is not mapped. It comes before any write to a parameter.
    NewArguments { dst: Reg, callee: Reg, strict: bool },
    /// Makes an array of the arguments after the first `skip`.
    NewRest { dst: Reg, skip: u32 },
    /// Makes a mapped `arguments` object. `slots` lists each parameter's slot in `scope`, or undefined for a shadowed one.
    NewMappedArguments { dst: Reg, callee: Reg, scope: Reg, slots: ConstId },
    /// Makes an array from a list of primitives.
    NewConstArray { dst: Reg, values: ConstId, ic: IcId },
    /// Appends to an array literal under construction. A hole is an elision.
    AppendElements { array: Reg, values: RegList<'a> },
    /// Evaluates a RegExp literal.
    NewRegExp { dst: Reg, pattern: ConstId, flags: ConstId, ic: IcId },
    /// Appends what an iterable gives to an array literal under construction.
    AppendSpread { array: Reg, iterable: Reg },
    /// CopyDataProperties into an object literal. `excluded` is an array of keys, or undefined.
    CopyProperties { object: Reg, source: Reg, excluded: Reg },
    /// Makes the plain object `{ ...source }`.
    CloneObject { dst: Reg, source: Reg, ic: IcId },
    /// Gives an object literal the value of its `__proto__` entry as prototype, if that is an object or null.
    SetLiteralPrototype { object: Reg, prototype: Reg },
    /// GetTemplateObject. The constant lists the cooked strings, the raw ones, and a place for the result.
    GetTemplate { dst: Reg, strings: ConstId },
    /// Gives a primitive, and throws for an object.
    CheckItem { dst: Reg, value: Reg, ic: IcId },
    /// Makes a tuple of these primitives.
    NewTuple { dst: Reg, items: RegList<'a> },
    /// Makes a record of these primitives, under a tuple of as many sorted `keys`.
    NewRecord { dst: Reg, keys: ConstId, values: RegList<'a> },
    /// Appends what an iterable gives to an array that is to become a tuple.
    AppendItems { array: Reg, iterable: Reg },
    /// Makes a tuple of such an array.
    ToTuple { dst: Reg, array: Reg },
    /// Adds a property to an object that is to become a record.
    DefineField { object: Reg, key: Reg, value: Reg },
    /// Makes the record `#{ ...source }`.
    ToRecord { dst: Reg, source: Reg, ic: IcId },
    /// Makes the record `#{ ...record, name: value }`.
    WithField { dst: Reg, record: Reg, name: ConstId, value: Reg, ic: IcId },
    /// Makes the prototype of a new constructor, and links both to the heritage, which is the hole if there is none.
    LinkClass { dst: Reg, constructor: Reg, heritage: Reg },
    /// Defines a method, a getter or a setter.
    DefineMethod { object: Reg, key: Reg, function: Reg, kind: u32, enumerable: bool },
    /// Names a new function after a property key.
    SetFunctionName { function: Reg, key: Reg, kind: u32 },
    /// Makes the key of a private field or of a brand.
    NewPrivateName { dst: Reg, description: ConstId },
    /// The prototype of an ordinary object, or null.
    GetPrototype { dst: Reg, object: Reg, ic: IcId },
    /// Reads `base[key]` with `this` as the receiver.
    GetSuper { dst: Reg, base: Reg, key: Reg, this: Reg, ic: IcId },
    /// Assigns to `base[key]` with `this` as the receiver.
    SetSuper { base: Reg, key: Reg, this: Reg, value: Reg, strict: bool },
    /// Calls with an undefined `this`.
    Call { dst: Reg, callee: Reg, args: RegList<'a>, ic: IcId },
    /// Calls with a `this`.
    CallMethod { dst: Reg, callee: Reg, this: Reg, args: RegList<'a>, ic: IcId },
    /// Constructs, for `new` and `super()`.
    New { dst: Reg, callee: Reg, new_target: Reg, args: RegList<'a>, ic: IcId },
    /// Constructs with the elements of an array.
    NewSpread { dst: Reg, callee: Reg, new_target: Reg, args: Reg },
    /// Throws, in the caller's realm, for a derived constructor that returns this primitive and has no `this` to give.
    ThrowBadResult { value: Reg },
    /// Lists the keys that `for…in` visits. The object is the result of ToObject.
    ForInKeys { dst: Reg, object: Reg },
    /// The key at `index`; undefined if it has since been deleted; the hole after the last.
    ForInKey { dst: Reg, object: Reg, keys: Reg, index: Reg, ic: IcId },
    /// Zero if the value is an array whose iteration no script can observe, else undefined.
    ArrayCursor { dst: Reg, value: Reg, ic: IcId },
    /// Whether no script can observe iteration over a new array.
    IsIterationPlain { dst: Reg, ic: IcId },
    /// The array's value at a cursor, or the hole if the cursor has reached its length.
    ArrayStep { dst: Reg, array: Reg, cursor: Reg, ic: IcId },
    /// The iterator that a cursor has stood for, which closing needs once a script could observe it.
    IteratorAt { dst: Reg, array: Reg, cursor: Reg },
    /// Throws the TypeError for a value that has no iterator.
    ThrowNotIterable { value: Reg },
    /// IteratorClose. It closes `quietly`, ignoring the outcome, while an exception is on its way.
    CloseIterator { iterator: Reg, quietly: bool },
    /// CreateAsyncFromSyncIterator.
    NewAsyncFromSync { dst: Reg, iterator: Reg, next: Reg },
    /// AddDisposableResource.
    AddResource { resources: Reg, value: Reg, awaits: bool },
    /// Disposes of resources until there is something to await, which is the result. The hole once all are done.
    DisposeNext { dst: Reg, resources: Reg },
    /// The error, wrapped in a SuppressedError with the earlier one unless that is the hole.
    SuppressError { dst: Reg, error: Reg, earlier: Reg },
    /// The `import.meta` of a module.
    ImportMeta { dst: Reg, module: Reg },
    /// Evaluates `import()` in the script or module that is named `referrer`.
    ImportCall { dst: Reg, referrer: ConstId, specifier: Reg, options: Reg },
    /// Starts a function that can suspend. If `new.target` holds a coroutine, restores its registers and goes on after its `Suspend`.
    Resume {},
    /// Makes the generator object, or the hidden state, of the running function.
    NewCoroutine { dst: Reg, callee: Reg, this: Reg },
    /// Saves the live registers in the coroutine and returns `value`. On resumption, `dst` is the value sent.
    Suspend { dst: Reg, coroutine: Reg, value: Reg, point: u32 },
    /// Marks a generator as finished, and makes its last iterator result.
    FinishGenerator { dst: Reg, generator: Reg, value: Reg },
    /// Has the coroutine resumed once the value settles. The result is what the `Suspend` that follows must return.
    Await { dst: Reg, coroutine: Reg, value: Reg },
    /// Resolves or rejects an async function's promise, which is the result.
    SettleAsync { dst: Reg, coroutine: Reg, value: Reg, rejects: bool },
}

impl<'a> Instr<'a> {
    pub fn op(&self) -> Op {
        match self {
            Instr::Move { .. } => Op::Move,
            Instr::LoadSpecial { .. } => Op::LoadSpecial,
            Instr::LoadConst { .. } => Op::LoadConst,
            Instr::GetField { .. } => Op::GetField,
            Instr::Jump { .. } => Op::Jump,
            Instr::JumpIfTruthy { .. } => Op::JumpIfTruthy,
            Instr::JumpIfSpecial { .. } => Op::JumpIfSpecial,
            Instr::JumpIfNullish { .. } => Op::JumpIfNullish,
            Instr::JumpIfObject { .. } => Op::JumpIfObject,
            Instr::Switch { .. } => Op::Switch,
            Instr::LoopHead { .. } => Op::LoopHead,
            Instr::Return { .. } => Op::Return,
            Instr::Catch { .. } => Op::Catch,
            Instr::Throw { .. } => Op::Throw,
            Instr::Debugger { .. } => Op::Debugger,
            Instr::Waypoint { .. } => Op::Waypoint,
            Instr::ThrowError { .. } => Op::ThrowError,
            Instr::Not { .. } => Op::Not,
            Instr::IsSpecial { .. } => Op::IsSpecial,
            Instr::IsNullish { .. } => Op::IsNullish,
            Instr::TypeOfIs { .. } => Op::TypeOfIs,
            Instr::TypeOf { .. } => Op::TypeOf,
            Instr::Add { .. } => Op::Add,
            Instr::Sub { .. } => Op::Sub,
            Instr::Mul { .. } => Op::Mul,
            Instr::Div { .. } => Op::Div,
            Instr::Rem { .. } => Op::Rem,
            Instr::Pow { .. } => Op::Pow,
            Instr::BitAnd { .. } => Op::BitAnd,
            Instr::BitOr { .. } => Op::BitOr,
            Instr::BitXor { .. } => Op::BitXor,
            Instr::Shl { .. } => Op::Shl,
            Instr::Shr { .. } => Op::Shr,
            Instr::Ushr { .. } => Op::Ushr,
            Instr::Neg { .. } => Op::Neg,
            Instr::BitNot { .. } => Op::BitNot,
            Instr::Inc { .. } => Op::Inc,
            Instr::Dec { .. } => Op::Dec,
            Instr::ToNumber { .. } => Op::ToNumber,
            Instr::ToNumeric { .. } => Op::ToNumeric,
            Instr::Equal { .. } => Op::Equal,
            Instr::StrictEqual { .. } => Op::StrictEqual,
            Instr::Less { .. } => Op::Less,
            Instr::LessEqual { .. } => Op::LessEqual,
            Instr::Greater { .. } => Op::Greater,
            Instr::GreaterEqual { .. } => Op::GreaterEqual,
            Instr::JumpIfEqual { .. } => Op::JumpIfEqual,
            Instr::JumpIfStrictEqual { .. } => Op::JumpIfStrictEqual,
            Instr::JumpIfLess { .. } => Op::JumpIfLess,
            Instr::JumpIfLessEqual { .. } => Op::JumpIfLessEqual,
            Instr::JumpIfGreater { .. } => Op::JumpIfGreater,
            Instr::JumpIfGreaterEqual { .. } => Op::JumpIfGreaterEqual,
            Instr::InstanceOf { .. } => Op::InstanceOf,
            Instr::In { .. } => Op::In,
            Instr::ToString { .. } => Op::ToString,
            Instr::ToPropertyKey { .. } => Op::ToPropertyKey,
            Instr::ToObject { .. } => Op::ToObject,
            Instr::CoerceThis { .. } => Op::CoerceThis,
            Instr::GetProp { .. } => Op::GetProp,
            Instr::SetProp { .. } => Op::SetProp,
            Instr::DefineProp { .. } => Op::DefineProp,
            Instr::GetElem { .. } => Op::GetElem,
            Instr::SetElem { .. } => Op::SetElem,
            Instr::DefineElem { .. } => Op::DefineElem,
            Instr::Delete { .. } => Op::Delete,
            Instr::GetGlobal { .. } => Op::GetGlobal,
            Instr::SetGlobal { .. } => Op::SetGlobal,
            Instr::HasGlobal { .. } => Op::HasGlobal,
            Instr::InitGlobal { .. } => Op::InitGlobal,
            Instr::DeleteGlobal { .. } => Op::DeleteGlobal,
            Instr::DeclareGlobals { .. } => Op::DeclareGlobals,
            Instr::DefineGlobalFunction { .. } => Op::DefineGlobalFunction,
            Instr::DeclareHoistedGlobal { .. } => Op::DeclareHoistedGlobal,
            Instr::SetHoistedGlobal { .. } => Op::SetHoistedGlobal,
            Instr::FindBinding { .. } => Op::FindBinding,
            Instr::GetBinding { .. } => Op::GetBinding,
            Instr::SetBinding { .. } => Op::SetBinding,
            Instr::DeclareEvalVar { .. } => Op::DeclareEvalVar,
            Instr::DirectEval { .. } => Op::DirectEval,
            Instr::LoadCalleeScope { .. } => Op::LoadCalleeScope,
            Instr::NewScope { .. } => Op::NewScope,
            Instr::CopyScope { .. } => Op::CopyScope,
            Instr::GetSlot { .. } => Op::GetSlot,
            Instr::SetSlot { .. } => Op::SetSlot,
            Instr::CheckInitialized { .. } => Op::CheckInitialized,
            Instr::NewClosure { .. } => Op::NewClosure,
            Instr::NewObject { .. } => Op::NewObject,
            Instr::NewArray { .. } => Op::NewArray,
            Instr::NewArguments { .. } => Op::NewArguments,
            Instr::NewRest { .. } => Op::NewRest,
            Instr::NewMappedArguments { .. } => Op::NewMappedArguments,
            Instr::NewConstArray { .. } => Op::NewConstArray,
            Instr::AppendElements { .. } => Op::AppendElements,
            Instr::NewRegExp { .. } => Op::NewRegExp,
            Instr::AppendSpread { .. } => Op::AppendSpread,
            Instr::CopyProperties { .. } => Op::CopyProperties,
            Instr::CloneObject { .. } => Op::CloneObject,
            Instr::SetLiteralPrototype { .. } => Op::SetLiteralPrototype,
            Instr::GetTemplate { .. } => Op::GetTemplate,
            Instr::CheckItem { .. } => Op::CheckItem,
            Instr::NewTuple { .. } => Op::NewTuple,
            Instr::NewRecord { .. } => Op::NewRecord,
            Instr::AppendItems { .. } => Op::AppendItems,
            Instr::ToTuple { .. } => Op::ToTuple,
            Instr::DefineField { .. } => Op::DefineField,
            Instr::ToRecord { .. } => Op::ToRecord,
            Instr::WithField { .. } => Op::WithField,
            Instr::LinkClass { .. } => Op::LinkClass,
            Instr::DefineMethod { .. } => Op::DefineMethod,
            Instr::SetFunctionName { .. } => Op::SetFunctionName,
            Instr::NewPrivateName { .. } => Op::NewPrivateName,
            Instr::GetPrototype { .. } => Op::GetPrototype,
            Instr::GetSuper { .. } => Op::GetSuper,
            Instr::SetSuper { .. } => Op::SetSuper,
            Instr::Call { .. } => Op::Call,
            Instr::CallMethod { .. } => Op::CallMethod,
            Instr::New { .. } => Op::New,
            Instr::NewSpread { .. } => Op::NewSpread,
            Instr::ThrowBadResult { .. } => Op::ThrowBadResult,
            Instr::ForInKeys { .. } => Op::ForInKeys,
            Instr::ForInKey { .. } => Op::ForInKey,
            Instr::ArrayCursor { .. } => Op::ArrayCursor,
            Instr::IsIterationPlain { .. } => Op::IsIterationPlain,
            Instr::ArrayStep { .. } => Op::ArrayStep,
            Instr::IteratorAt { .. } => Op::IteratorAt,
            Instr::ThrowNotIterable { .. } => Op::ThrowNotIterable,
            Instr::CloseIterator { .. } => Op::CloseIterator,
            Instr::NewAsyncFromSync { .. } => Op::NewAsyncFromSync,
            Instr::AddResource { .. } => Op::AddResource,
            Instr::DisposeNext { .. } => Op::DisposeNext,
            Instr::SuppressError { .. } => Op::SuppressError,
            Instr::ImportMeta { .. } => Op::ImportMeta,
            Instr::ImportCall { .. } => Op::ImportCall,
            Instr::Resume { .. } => Op::Resume,
            Instr::NewCoroutine { .. } => Op::NewCoroutine,
            Instr::Suspend { .. } => Op::Suspend,
            Instr::FinishGenerator { .. } => Op::FinishGenerator,
            Instr::Await { .. } => Op::Await,
            Instr::SettleAsync { .. } => Op::SettleAsync,
        }
    }

    pub(crate) fn decode(reader: &mut Reader<'a>) -> Self {
        match Op::from_index(usize::from(reader.opcode() / 2)) {
            Op::Move => Instr::Move { value: reader.reg_or_int(), dst: reader.reg() },
            Op::LoadSpecial => Instr::LoadSpecial { value: reader.special(), dst: reader.reg() },
            Op::LoadConst => Instr::LoadConst { value: ConstId(reader.u32()), dst: reader.reg() },
            Op::GetField => Instr::GetField { object: reader.reg(), field: reader.u32(), dst: reader.reg() },
            Op::Jump => Instr::Jump { target: reader.target() },
            Op::JumpIfTruthy => {
                Instr::JumpIfTruthy { value: reader.reg(), sense: reader.bool(), target: reader.target() }
            }
            Op::JumpIfSpecial => Instr::JumpIfSpecial {
                value: reader.reg(),
                special: reader.special(),
                sense: reader.bool(),
                target: reader.target(),
            },
            Op::JumpIfNullish => {
                Instr::JumpIfNullish { value: reader.reg(), sense: reader.bool(), target: reader.target() }
            }
            Op::JumpIfObject => {
                Instr::JumpIfObject { value: reader.reg(), sense: reader.bool(), target: reader.target() }
            }
            Op::Switch => Instr::Switch { value: reader.reg(), low: reader.u32(), targets: reader.targets() },
            Op::LoopHead => Instr::LoopHead { ic: IcId(reader.u32()) },
            Op::Return => Instr::Return { value: reader.reg() },
            Op::Catch => Instr::Catch { ic: IcId(reader.u32()), dst: reader.reg() },
            Op::Throw => Instr::Throw { value: reader.reg() },
            Op::Debugger => Instr::Debugger {},
            Op::Waypoint => Instr::Waypoint { index: reader.u32() },
            Op::ThrowError => Instr::ThrowError { kind: reader.u32(), message: ConstId(reader.u32()) },
            Op::Not => Instr::Not { value: reader.reg(), dst: reader.reg() },
            Op::IsSpecial => {
                Instr::IsSpecial { value: reader.reg(), special: reader.special(), dst: reader.reg() }
            }
            Op::IsNullish => Instr::IsNullish { value: reader.reg(), dst: reader.reg() },
            Op::TypeOfIs => {
                Instr::TypeOfIs { value: reader.reg(), expected: reader.u32(), dst: reader.reg() }
            }
            Op::TypeOf => Instr::TypeOf { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() },
            Op::Add => Instr::Add {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Sub => Instr::Sub {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Mul => Instr::Mul {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Div => Instr::Div {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Rem => Instr::Rem {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Pow => Instr::Pow {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::BitAnd => Instr::BitAnd {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::BitOr => Instr::BitOr {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::BitXor => Instr::BitXor {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Shl => Instr::Shl {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Shr => Instr::Shr {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Ushr => Instr::Ushr {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Neg => Instr::Neg { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() },
            Op::BitNot => Instr::BitNot { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() },
            Op::Inc => Instr::Inc { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() },
            Op::Dec => Instr::Dec { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() },
            Op::ToNumber => {
                Instr::ToNumber { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::ToNumeric => {
                Instr::ToNumeric { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::Equal => Instr::Equal {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::StrictEqual => Instr::StrictEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Less => Instr::Less {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::LessEqual => Instr::LessEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::Greater => Instr::Greater {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::GreaterEqual => Instr::GreaterEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::JumpIfEqual => Instr::JumpIfEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                sense: reader.bool(),
                target: reader.target(),
                ic: IcId(reader.u32()),
            },
            Op::JumpIfStrictEqual => Instr::JumpIfStrictEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                sense: reader.bool(),
                target: reader.target(),
                ic: IcId(reader.u32()),
            },
            Op::JumpIfLess => Instr::JumpIfLess {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                sense: reader.bool(),
                target: reader.target(),
                ic: IcId(reader.u32()),
            },
            Op::JumpIfLessEqual => Instr::JumpIfLessEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                sense: reader.bool(),
                target: reader.target(),
                ic: IcId(reader.u32()),
            },
            Op::JumpIfGreater => Instr::JumpIfGreater {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                sense: reader.bool(),
                target: reader.target(),
                ic: IcId(reader.u32()),
            },
            Op::JumpIfGreaterEqual => Instr::JumpIfGreaterEqual {
                lhs: reader.reg(),
                rhs: reader.reg_or_int(),
                sense: reader.bool(),
                target: reader.target(),
                ic: IcId(reader.u32()),
            },
            Op::InstanceOf => Instr::InstanceOf {
                value: reader.reg(),
                constructor: reader.reg(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::In => Instr::In {
                key: reader.reg(),
                object: reader.reg(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::ToString => {
                Instr::ToString { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::ToPropertyKey => {
                Instr::ToPropertyKey { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::ToObject => {
                Instr::ToObject { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::CoerceThis => {
                Instr::CoerceThis { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::GetProp => Instr::GetProp {
                object: reader.reg(),
                name: ConstId(reader.u32()),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::SetProp => Instr::SetProp {
                object: reader.reg(),
                name: ConstId(reader.u32()),
                value: reader.reg(),
                strict: reader.bool(),
                ic: IcId(reader.u32()),
            },
            Op::DefineProp => Instr::DefineProp {
                object: reader.reg(),
                name: ConstId(reader.u32()),
                value: reader.reg(),
                ic: IcId(reader.u32()),
            },
            Op::GetElem => Instr::GetElem {
                object: reader.reg(),
                key: reader.reg_or_int(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::SetElem => Instr::SetElem {
                object: reader.reg(),
                key: reader.reg_or_int(),
                value: reader.reg(),
                strict: reader.bool(),
                ic: IcId(reader.u32()),
            },
            Op::DefineElem => Instr::DefineElem {
                object: reader.reg(),
                key: reader.reg(),
                value: reader.reg(),
                ic: IcId(reader.u32()),
            },
            Op::Delete => Instr::Delete {
                object: reader.reg(),
                key: reader.reg(),
                strict: reader.bool(),
                dst: reader.reg(),
            },
            Op::GetGlobal => Instr::GetGlobal {
                name: ConstId(reader.u32()),
                lenient: reader.bool(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::SetGlobal => Instr::SetGlobal {
                name: ConstId(reader.u32()),
                value: reader.reg(),
                strict: reader.bool(),
                ic: IcId(reader.u32()),
            },
            Op::HasGlobal => Instr::HasGlobal { name: ConstId(reader.u32()), dst: reader.reg() },
            Op::InitGlobal => Instr::InitGlobal { name: ConstId(reader.u32()), value: reader.reg() },
            Op::DeleteGlobal => Instr::DeleteGlobal { name: ConstId(reader.u32()), dst: reader.reg() },
            Op::DeclareGlobals => Instr::DeclareGlobals {
                vars: ConstId(reader.u32()),
                functions: ConstId(reader.u32()),
                lets: ConstId(reader.u32()),
                consts: ConstId(reader.u32()),
                deletable: reader.bool(),
            },
            Op::DefineGlobalFunction => Instr::DefineGlobalFunction {
                name: ConstId(reader.u32()),
                function: reader.reg(),
                deletable: reader.bool(),
            },
            Op::DeclareHoistedGlobal => {
                Instr::DeclareHoistedGlobal { name: ConstId(reader.u32()), deletable: reader.bool() }
            }
            Op::SetHoistedGlobal => {
                Instr::SetHoistedGlobal { name: ConstId(reader.u32()), function: reader.reg() }
            }
            Op::FindBinding => Instr::FindBinding {
                object: reader.reg(),
                name: ConstId(reader.u32()),
                is_with: reader.bool(),
                dst: reader.reg(),
            },
            Op::GetBinding => Instr::GetBinding {
                object: reader.reg(),
                name: ConstId(reader.u32()),
                strict: reader.bool(),
                dst: reader.reg(),
            },
            Op::SetBinding => Instr::SetBinding {
                object: reader.reg(),
                name: ConstId(reader.u32()),
                value: reader.reg(),
                strict: reader.bool(),
            },
            Op::DeclareEvalVar => Instr::DeclareEvalVar {
                variables: reader.reg(),
                name: ConstId(reader.u32()),
                dst: reader.reg(),
            },
            Op::DirectEval => Instr::DirectEval {
                callee: reader.reg(),
                this: reader.reg(),
                args: reader.reg(),
                scope: reader.reg(),
                eval_site: reader.u32(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::LoadCalleeScope => Instr::LoadCalleeScope { dst: reader.reg() },
            Op::NewScope => Instr::NewScope {
                parent: reader.reg(),
                slots: reader.u32(),
                holes: reader.u32(),
                dst: reader.reg(),
            },
            Op::CopyScope => Instr::CopyScope { scope: reader.reg(), slots: reader.u32(), dst: reader.reg() },
            Op::GetSlot => Instr::GetSlot {
                scope: reader.reg(),
                hops: reader.u32(),
                slot: reader.u32(),
                once: reader.bool(),
                dst: reader.reg(),
            },
            Op::SetSlot => Instr::SetSlot {
                scope: reader.reg(),
                hops: reader.u32(),
                slot: reader.u32(),
                value: reader.reg(),
            },
            Op::CheckInitialized => {
                Instr::CheckInitialized { value: reader.reg(), name: ConstId(reader.u32()) }
            }
            Op::NewClosure => {
                Instr::NewClosure { function: ConstId(reader.u32()), scope: reader.reg(), dst: reader.reg() }
            }
            Op::NewObject => Instr::NewObject {
                names: ConstId(reader.u32()),
                spare: reader.u32(),
                ic: IcId(reader.u32()),
                values: reader.regs(),
                dst: reader.reg(),
            },
            Op::NewArray => {
                Instr::NewArray { ic: IcId(reader.u32()), values: reader.regs(), dst: reader.reg() }
            }
            Op::NewArguments => {
                Instr::NewArguments { callee: reader.reg(), strict: reader.bool(), dst: reader.reg() }
            }
            Op::NewRest => Instr::NewRest { skip: reader.u32(), dst: reader.reg() },
            Op::NewMappedArguments => Instr::NewMappedArguments {
                callee: reader.reg(),
                scope: reader.reg(),
                slots: ConstId(reader.u32()),
                dst: reader.reg(),
            },
            Op::NewConstArray => Instr::NewConstArray {
                values: ConstId(reader.u32()),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::AppendElements => Instr::AppendElements { array: reader.reg(), values: reader.regs() },
            Op::NewRegExp => Instr::NewRegExp {
                pattern: ConstId(reader.u32()),
                flags: ConstId(reader.u32()),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::AppendSpread => Instr::AppendSpread { array: reader.reg(), iterable: reader.reg() },
            Op::CopyProperties => {
                Instr::CopyProperties { object: reader.reg(), source: reader.reg(), excluded: reader.reg() }
            }
            Op::CloneObject => {
                Instr::CloneObject { source: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::SetLiteralPrototype => {
                Instr::SetLiteralPrototype { object: reader.reg(), prototype: reader.reg() }
            }
            Op::GetTemplate => Instr::GetTemplate { strings: ConstId(reader.u32()), dst: reader.reg() },
            Op::CheckItem => {
                Instr::CheckItem { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::NewTuple => Instr::NewTuple { items: reader.regs(), dst: reader.reg() },
            Op::NewRecord => {
                Instr::NewRecord { keys: ConstId(reader.u32()), values: reader.regs(), dst: reader.reg() }
            }
            Op::AppendItems => Instr::AppendItems { array: reader.reg(), iterable: reader.reg() },
            Op::ToTuple => Instr::ToTuple { array: reader.reg(), dst: reader.reg() },
            Op::DefineField => {
                Instr::DefineField { object: reader.reg(), key: reader.reg(), value: reader.reg() }
            }
            Op::ToRecord => {
                Instr::ToRecord { source: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::WithField => Instr::WithField {
                record: reader.reg(),
                name: ConstId(reader.u32()),
                value: reader.reg(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::LinkClass => {
                Instr::LinkClass { constructor: reader.reg(), heritage: reader.reg(), dst: reader.reg() }
            }
            Op::DefineMethod => Instr::DefineMethod {
                object: reader.reg(),
                key: reader.reg(),
                function: reader.reg(),
                kind: reader.u32(),
                enumerable: reader.bool(),
            },
            Op::SetFunctionName => {
                Instr::SetFunctionName { function: reader.reg(), key: reader.reg(), kind: reader.u32() }
            }
            Op::NewPrivateName => {
                Instr::NewPrivateName { description: ConstId(reader.u32()), dst: reader.reg() }
            }
            Op::GetPrototype => {
                Instr::GetPrototype { object: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::GetSuper => Instr::GetSuper {
                base: reader.reg(),
                key: reader.reg(),
                this: reader.reg(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::SetSuper => Instr::SetSuper {
                base: reader.reg(),
                key: reader.reg(),
                this: reader.reg(),
                value: reader.reg(),
                strict: reader.bool(),
            },
            Op::Call => Instr::Call {
                callee: reader.reg(),
                ic: IcId(reader.u32()),
                args: reader.regs(),
                dst: reader.reg(),
            },
            Op::CallMethod => Instr::CallMethod {
                callee: reader.reg(),
                this: reader.reg(),
                ic: IcId(reader.u32()),
                args: reader.regs(),
                dst: reader.reg(),
            },
            Op::New => Instr::New {
                callee: reader.reg(),
                new_target: reader.reg(),
                ic: IcId(reader.u32()),
                args: reader.regs(),
                dst: reader.reg(),
            },
            Op::NewSpread => Instr::NewSpread {
                callee: reader.reg(),
                new_target: reader.reg(),
                args: reader.reg(),
                dst: reader.reg(),
            },
            Op::ThrowBadResult => Instr::ThrowBadResult { value: reader.reg() },
            Op::ForInKeys => Instr::ForInKeys { object: reader.reg(), dst: reader.reg() },
            Op::ForInKey => Instr::ForInKey {
                object: reader.reg(),
                keys: reader.reg(),
                index: reader.reg(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::ArrayCursor => {
                Instr::ArrayCursor { value: reader.reg(), ic: IcId(reader.u32()), dst: reader.reg() }
            }
            Op::IsIterationPlain => Instr::IsIterationPlain { ic: IcId(reader.u32()), dst: reader.reg() },
            Op::ArrayStep => Instr::ArrayStep {
                array: reader.reg(),
                cursor: reader.reg(),
                ic: IcId(reader.u32()),
                dst: reader.reg(),
            },
            Op::IteratorAt => {
                Instr::IteratorAt { array: reader.reg(), cursor: reader.reg(), dst: reader.reg() }
            }
            Op::ThrowNotIterable => Instr::ThrowNotIterable { value: reader.reg() },
            Op::CloseIterator => Instr::CloseIterator { iterator: reader.reg(), quietly: reader.bool() },
            Op::NewAsyncFromSync => {
                Instr::NewAsyncFromSync { iterator: reader.reg(), next: reader.reg(), dst: reader.reg() }
            }
            Op::AddResource => {
                Instr::AddResource { resources: reader.reg(), value: reader.reg(), awaits: reader.bool() }
            }
            Op::DisposeNext => Instr::DisposeNext { resources: reader.reg(), dst: reader.reg() },
            Op::SuppressError => {
                Instr::SuppressError { error: reader.reg(), earlier: reader.reg(), dst: reader.reg() }
            }
            Op::ImportMeta => Instr::ImportMeta { module: reader.reg(), dst: reader.reg() },
            Op::ImportCall => Instr::ImportCall {
                referrer: ConstId(reader.u32()),
                specifier: reader.reg(),
                options: reader.reg(),
                dst: reader.reg(),
            },
            Op::Resume => Instr::Resume {},
            Op::NewCoroutine => {
                Instr::NewCoroutine { callee: reader.reg(), this: reader.reg(), dst: reader.reg() }
            }
            Op::Suspend => Instr::Suspend {
                coroutine: reader.reg(),
                value: reader.reg(),
                point: reader.u32(),
                dst: reader.reg(),
            },
            Op::FinishGenerator => {
                Instr::FinishGenerator { generator: reader.reg(), value: reader.reg(), dst: reader.reg() }
            }
            Op::Await => Instr::Await { coroutine: reader.reg(), value: reader.reg(), dst: reader.reg() },
            Op::SettleAsync => Instr::SettleAsync {
                coroutine: reader.reg(),
                value: reader.reg(),
                rejects: reader.bool(),
                dst: reader.reg(),
            },
        }
    }

    /// [`Instr::for_each_operand`], compiled anew for each visitor.
    pub(crate) fn visit_operands(&self, mut visit: impl FnMut(Operand<'a>)) {
        match *self {
            Instr::Move { dst, value } => {
                visit(Operand::Out(dst));
                visit(value.into());
            }
            Instr::LoadSpecial { dst, value } => {
                visit(Operand::Out(dst));
                visit(Operand::Special(value));
            }
            Instr::LoadConst { dst, value } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(value));
            }
            Instr::GetField { dst, object, field } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::U32(field));
            }
            Instr::Jump { target } => {
                visit(Operand::Jump(target));
            }
            Instr::JumpIfTruthy { value, sense, target } => {
                visit(Operand::In(value));
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
            }
            Instr::JumpIfSpecial { value, special, sense, target } => {
                visit(Operand::In(value));
                visit(Operand::Special(special));
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
            }
            Instr::JumpIfNullish { value, sense, target } => {
                visit(Operand::In(value));
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
            }
            Instr::JumpIfObject { value, sense, target } => {
                visit(Operand::In(value));
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
            }
            Instr::Switch { value, low, targets } => {
                visit(Operand::In(value));
                visit(Operand::U32(low));
                visit(Operand::Jumps(targets));
            }
            Instr::LoopHead { ic } => {
                visit(Operand::Ic(ic));
            }
            Instr::Return { value } => {
                visit(Operand::In(value));
            }
            Instr::Catch { dst, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Ic(ic));
            }
            Instr::Throw { value } => {
                visit(Operand::In(value));
            }
            Instr::Debugger {} => {}
            Instr::Waypoint { index } => {
                visit(Operand::U32(index));
            }
            Instr::ThrowError { kind, message } => {
                visit(Operand::U32(kind));
                visit(Operand::Const(message));
            }
            Instr::Not { dst, value } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
            }
            Instr::IsSpecial { dst, value, special } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Special(special));
            }
            Instr::IsNullish { dst, value } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
            }
            Instr::TypeOfIs { dst, value, expected } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::U32(expected));
            }
            Instr::TypeOf { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::Add { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Sub { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Mul { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Div { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Rem { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Pow { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::BitAnd { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::BitOr { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::BitXor { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Shl { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Shr { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Ushr { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Neg { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::BitNot { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::Inc { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::Dec { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::ToNumber { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::ToNumeric { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::Equal { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::StrictEqual { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Less { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::LessEqual { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::Greater { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::GreaterEqual { dst, lhs, rhs, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Ic(ic));
            }
            Instr::JumpIfEqual { lhs, rhs, sense, target, ic } => {
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
                visit(Operand::Ic(ic));
            }
            Instr::JumpIfStrictEqual { lhs, rhs, sense, target, ic } => {
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
                visit(Operand::Ic(ic));
            }
            Instr::JumpIfLess { lhs, rhs, sense, target, ic } => {
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
                visit(Operand::Ic(ic));
            }
            Instr::JumpIfLessEqual { lhs, rhs, sense, target, ic } => {
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
                visit(Operand::Ic(ic));
            }
            Instr::JumpIfGreater { lhs, rhs, sense, target, ic } => {
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
                visit(Operand::Ic(ic));
            }
            Instr::JumpIfGreaterEqual { lhs, rhs, sense, target, ic } => {
                visit(Operand::In(lhs));
                visit(rhs.into());
                visit(Operand::Sense(sense));
                visit(Operand::Jump(target));
                visit(Operand::Ic(ic));
            }
            Instr::InstanceOf { dst, value, constructor, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::In(constructor));
                visit(Operand::Ic(ic));
            }
            Instr::In { dst, key, object, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(key));
                visit(Operand::In(object));
                visit(Operand::Ic(ic));
            }
            Instr::ToString { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::ToPropertyKey { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::ToObject { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::CoerceThis { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::GetProp { dst, object, name, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::Const(name));
                visit(Operand::Ic(ic));
            }
            Instr::SetProp { object, name, value, strict, ic } => {
                visit(Operand::In(object));
                visit(Operand::Const(name));
                visit(Operand::In(value));
                visit(Operand::Bool(strict));
                visit(Operand::Ic(ic));
            }
            Instr::DefineProp { object, name, value, ic } => {
                visit(Operand::In(object));
                visit(Operand::Const(name));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::GetElem { dst, object, key, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(key.into());
                visit(Operand::Ic(ic));
            }
            Instr::SetElem { object, key, value, strict, ic } => {
                visit(Operand::In(object));
                visit(key.into());
                visit(Operand::In(value));
                visit(Operand::Bool(strict));
                visit(Operand::Ic(ic));
            }
            Instr::DefineElem { object, key, value, ic } => {
                visit(Operand::In(object));
                visit(Operand::In(key));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::Delete { dst, object, key, strict } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::In(key));
                visit(Operand::Bool(strict));
            }
            Instr::GetGlobal { dst, name, lenient, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(name));
                visit(Operand::Bool(lenient));
                visit(Operand::Ic(ic));
            }
            Instr::SetGlobal { name, value, strict, ic } => {
                visit(Operand::Const(name));
                visit(Operand::In(value));
                visit(Operand::Bool(strict));
                visit(Operand::Ic(ic));
            }
            Instr::HasGlobal { dst, name } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(name));
            }
            Instr::InitGlobal { name, value } => {
                visit(Operand::Const(name));
                visit(Operand::In(value));
            }
            Instr::DeleteGlobal { dst, name } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(name));
            }
            Instr::DeclareGlobals { vars, functions, lets, consts, deletable } => {
                visit(Operand::Const(vars));
                visit(Operand::Const(functions));
                visit(Operand::Const(lets));
                visit(Operand::Const(consts));
                visit(Operand::Bool(deletable));
            }
            Instr::DefineGlobalFunction { name, function, deletable } => {
                visit(Operand::Const(name));
                visit(Operand::In(function));
                visit(Operand::Bool(deletable));
            }
            Instr::DeclareHoistedGlobal { name, deletable } => {
                visit(Operand::Const(name));
                visit(Operand::Bool(deletable));
            }
            Instr::SetHoistedGlobal { name, function } => {
                visit(Operand::Const(name));
                visit(Operand::In(function));
            }
            Instr::FindBinding { dst, object, name, is_with } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::Const(name));
                visit(Operand::Bool(is_with));
            }
            Instr::GetBinding { dst, object, name, strict } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::Const(name));
                visit(Operand::Bool(strict));
            }
            Instr::SetBinding { object, name, value, strict } => {
                visit(Operand::In(object));
                visit(Operand::Const(name));
                visit(Operand::In(value));
                visit(Operand::Bool(strict));
            }
            Instr::DeclareEvalVar { dst, variables, name } => {
                visit(Operand::Out(dst));
                visit(Operand::In(variables));
                visit(Operand::Const(name));
            }
            Instr::DirectEval { dst, callee, this, args, scope, eval_site, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::In(this));
                visit(Operand::In(args));
                visit(Operand::In(scope));
                visit(Operand::U32(eval_site));
                visit(Operand::Ic(ic));
            }
            Instr::LoadCalleeScope { dst } => {
                visit(Operand::Out(dst));
            }
            Instr::NewScope { dst, parent, slots, holes } => {
                visit(Operand::Out(dst));
                visit(Operand::In(parent));
                visit(Operand::U32(slots));
                visit(Operand::U32(holes));
            }
            Instr::CopyScope { dst, scope, slots } => {
                visit(Operand::Out(dst));
                visit(Operand::In(scope));
                visit(Operand::U32(slots));
            }
            Instr::GetSlot { dst, scope, hops, slot, once } => {
                visit(Operand::Out(dst));
                visit(Operand::In(scope));
                visit(Operand::U32(hops));
                visit(Operand::U32(slot));
                visit(Operand::Bool(once));
            }
            Instr::SetSlot { scope, hops, slot, value } => {
                visit(Operand::In(scope));
                visit(Operand::U32(hops));
                visit(Operand::U32(slot));
                visit(Operand::In(value));
            }
            Instr::CheckInitialized { value, name } => {
                visit(Operand::In(value));
                visit(Operand::Const(name));
            }
            Instr::NewClosure { dst, function, scope } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(function));
                visit(Operand::In(scope));
            }
            Instr::NewObject { dst, names, spare, values, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(names));
                visit(Operand::U32(spare));
                visit(Operand::Args(values));
                visit(Operand::Ic(ic));
            }
            Instr::NewArray { dst, values, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Args(values));
                visit(Operand::Ic(ic));
            }
            Instr::NewArguments { dst, callee, strict } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::Bool(strict));
                visit(Operand::Actuals);
            }
            Instr::NewRest { dst, skip } => {
                visit(Operand::Out(dst));
                visit(Operand::U32(skip));
                visit(Operand::Actuals);
            }
            Instr::NewMappedArguments { dst, callee, scope, slots } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::In(scope));
                visit(Operand::Const(slots));
                visit(Operand::Actuals);
            }
            Instr::NewConstArray { dst, values, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(values));
                visit(Operand::Ic(ic));
            }
            Instr::AppendElements { array, values } => {
                visit(Operand::In(array));
                visit(Operand::Args(values));
            }
            Instr::NewRegExp { dst, pattern, flags, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(pattern));
                visit(Operand::Const(flags));
                visit(Operand::Ic(ic));
            }
            Instr::AppendSpread { array, iterable } => {
                visit(Operand::In(array));
                visit(Operand::In(iterable));
            }
            Instr::CopyProperties { object, source, excluded } => {
                visit(Operand::In(object));
                visit(Operand::In(source));
                visit(Operand::In(excluded));
            }
            Instr::CloneObject { dst, source, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(source));
                visit(Operand::Ic(ic));
            }
            Instr::SetLiteralPrototype { object, prototype } => {
                visit(Operand::In(object));
                visit(Operand::In(prototype));
            }
            Instr::GetTemplate { dst, strings } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(strings));
            }
            Instr::CheckItem { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::NewTuple { dst, items } => {
                visit(Operand::Out(dst));
                visit(Operand::Args(items));
            }
            Instr::NewRecord { dst, keys, values } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(keys));
                visit(Operand::Args(values));
            }
            Instr::AppendItems { array, iterable } => {
                visit(Operand::In(array));
                visit(Operand::In(iterable));
            }
            Instr::ToTuple { dst, array } => {
                visit(Operand::Out(dst));
                visit(Operand::In(array));
            }
            Instr::DefineField { object, key, value } => {
                visit(Operand::In(object));
                visit(Operand::In(key));
                visit(Operand::In(value));
            }
            Instr::ToRecord { dst, source, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(source));
                visit(Operand::Ic(ic));
            }
            Instr::WithField { dst, record, name, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(record));
                visit(Operand::Const(name));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::LinkClass { dst, constructor, heritage } => {
                visit(Operand::Out(dst));
                visit(Operand::In(constructor));
                visit(Operand::In(heritage));
            }
            Instr::DefineMethod { object, key, function, kind, enumerable } => {
                visit(Operand::In(object));
                visit(Operand::In(key));
                visit(Operand::In(function));
                visit(Operand::U32(kind));
                visit(Operand::Bool(enumerable));
            }
            Instr::SetFunctionName { function, key, kind } => {
                visit(Operand::In(function));
                visit(Operand::In(key));
                visit(Operand::U32(kind));
            }
            Instr::NewPrivateName { dst, description } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(description));
            }
            Instr::GetPrototype { dst, object, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::Ic(ic));
            }
            Instr::GetSuper { dst, base, key, this, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(base));
                visit(Operand::In(key));
                visit(Operand::In(this));
                visit(Operand::Ic(ic));
            }
            Instr::SetSuper { base, key, this, value, strict } => {
                visit(Operand::In(base));
                visit(Operand::In(key));
                visit(Operand::In(this));
                visit(Operand::In(value));
                visit(Operand::Bool(strict));
            }
            Instr::Call { dst, callee, args, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::Args(args));
                visit(Operand::Ic(ic));
            }
            Instr::CallMethod { dst, callee, this, args, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::In(this));
                visit(Operand::Args(args));
                visit(Operand::Ic(ic));
            }
            Instr::New { dst, callee, new_target, args, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::In(new_target));
                visit(Operand::Args(args));
                visit(Operand::Ic(ic));
            }
            Instr::NewSpread { dst, callee, new_target, args } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::In(new_target));
                visit(Operand::In(args));
            }
            Instr::ThrowBadResult { value } => {
                visit(Operand::In(value));
            }
            Instr::ForInKeys { dst, object } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
            }
            Instr::ForInKey { dst, object, keys, index, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(object));
                visit(Operand::In(keys));
                visit(Operand::In(index));
                visit(Operand::Ic(ic));
            }
            Instr::ArrayCursor { dst, value, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(value));
                visit(Operand::Ic(ic));
            }
            Instr::IsIterationPlain { dst, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::Ic(ic));
            }
            Instr::ArrayStep { dst, array, cursor, ic } => {
                visit(Operand::Out(dst));
                visit(Operand::In(array));
                visit(Operand::In(cursor));
                visit(Operand::Ic(ic));
            }
            Instr::IteratorAt { dst, array, cursor } => {
                visit(Operand::Out(dst));
                visit(Operand::In(array));
                visit(Operand::In(cursor));
            }
            Instr::ThrowNotIterable { value } => {
                visit(Operand::In(value));
            }
            Instr::CloseIterator { iterator, quietly } => {
                visit(Operand::In(iterator));
                visit(Operand::Bool(quietly));
            }
            Instr::NewAsyncFromSync { dst, iterator, next } => {
                visit(Operand::Out(dst));
                visit(Operand::In(iterator));
                visit(Operand::In(next));
            }
            Instr::AddResource { resources, value, awaits } => {
                visit(Operand::In(resources));
                visit(Operand::In(value));
                visit(Operand::Bool(awaits));
            }
            Instr::DisposeNext { dst, resources } => {
                visit(Operand::Out(dst));
                visit(Operand::In(resources));
            }
            Instr::SuppressError { dst, error, earlier } => {
                visit(Operand::Out(dst));
                visit(Operand::In(error));
                visit(Operand::In(earlier));
            }
            Instr::ImportMeta { dst, module } => {
                visit(Operand::Out(dst));
                visit(Operand::In(module));
            }
            Instr::ImportCall { dst, referrer, specifier, options } => {
                visit(Operand::Out(dst));
                visit(Operand::Const(referrer));
                visit(Operand::In(specifier));
                visit(Operand::In(options));
            }
            Instr::Resume {} => {}
            Instr::NewCoroutine { dst, callee, this } => {
                visit(Operand::Out(dst));
                visit(Operand::In(callee));
                visit(Operand::In(this));
            }
            Instr::Suspend { dst, coroutine, value, point } => {
                visit(Operand::Out(dst));
                visit(Operand::In(coroutine));
                visit(Operand::In(value));
                visit(Operand::U32(point));
            }
            Instr::FinishGenerator { dst, generator, value } => {
                visit(Operand::Out(dst));
                visit(Operand::In(generator));
                visit(Operand::In(value));
            }
            Instr::Await { dst, coroutine, value } => {
                visit(Operand::Out(dst));
                visit(Operand::In(coroutine));
                visit(Operand::In(value));
            }
            Instr::SettleAsync { dst, coroutine, value, rejects } => {
                visit(Operand::Out(dst));
                visit(Operand::In(coroutine));
                visit(Operand::In(value));
                visit(Operand::Bool(rejects));
            }
        }
    }
}

/// An op that the emitter never uses does not compile.
#[deny(dead_code)]
#[expect(clippy::wrong_self_convention, reason = "each method is named after its op")]
impl CodeBuilder {
    /// Copies a register or an integer.
    pub(crate) fn move_op(&mut self, dst: Reg, value: impl Into<RegOrInt>) {
        self.begin(Op::Move);
        self.put_reg_or_int(value.into());
        self.put_reg(dst);
    }

    /// Loads undefined, null, a boolean or the hole.
    pub(crate) fn load_special(&mut self, dst: Reg, value: Special) {
        self.begin(Op::LoadSpecial);
        self.put_special(value);
        self.put_reg(dst);
    }

    /// Loads a number, a string, a BigInt or a tuple.
    pub(crate) fn load_const(&mut self, dst: Reg, value: ConstId) {
        self.begin(Op::LoadConst);
        self.put_u32(value.0);
        self.put_reg(dst);
    }

    /// Reads an internal field of an object that is known to have it.
    pub(crate) fn get_field(&mut self, dst: Reg, object: Reg, field: u32) {
        self.begin(Op::GetField);
        self.put_reg(object);
        self.put_u32(field);
        self.put_reg(dst);
    }

    /// Jumps. Only a `LoopHead` may be the target of a jump backwards, of any kind.
    pub(crate) fn jump(&mut self, target: Label) {
        self.begin(Op::Jump);
        self.put_target(target);
    }

    /// Branches on ToBoolean.
    pub(crate) fn jump_if_truthy(&mut self, value: Reg, sense: bool, target: Label) {
        self.begin(Op::JumpIfTruthy);
        self.put_reg(value);
        self.put_bool(sense);
        self.put_target(target);
    }

    /// Branches on identity with a special value.
    pub(crate) fn jump_if_special(&mut self, value: Reg, special: Special, sense: bool, target: Label) {
        self.begin(Op::JumpIfSpecial);
        self.put_reg(value);
        self.put_special(special);
        self.put_bool(sense);
        self.put_target(target);
    }

    /// Branches on whether the value is null or undefined.
    pub(crate) fn jump_if_nullish(&mut self, value: Reg, sense: bool, target: Label) {
        self.begin(Op::JumpIfNullish);
        self.put_reg(value);
        self.put_bool(sense);
        self.put_target(target);
    }

    /// Branches on whether the value is an object.
    pub(crate) fn jump_if_object(&mut self, value: Reg, sense: bool, target: Label) {
        self.begin(Op::JumpIfObject);
        self.put_reg(value);
        self.put_bool(sense);
        self.put_target(target);
    }

    /// Jumps to `targets[value - low]` if the value is a number that selects one, else goes on.
    pub(crate) fn switch(&mut self, value: Reg, low: u32, targets: &[Label]) {
        self.begin(Op::Switch);
        self.put_reg(value);
        self.put_u32(low);
        self.put_targets(targets);
    }

    /// Starts each turn of a loop. It takes interrupts, and is where a frame changes tier.
    pub(crate) fn loop_head(&mut self) {
        self.begin(Op::LoopHead);
        self.put_ic();
    }

    /// Leaves the function.
    pub(crate) fn return_op(&mut self, value: Reg) {
        self.begin(Op::Return);
        self.put_reg(value);
    }

    /// Takes the pending exception. Every handler starts with it.
    pub(crate) fn catch(&mut self, dst: Reg) {
        self.begin(Op::Catch);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Throws the value.
    pub(crate) fn throw(&mut self, value: Reg) {
        self.begin(Op::Throw);
        self.put_reg(value);
    }

    /// Tells the host's hook and the debugger of a `debugger` statement.
    pub(crate) fn debugger(&mut self) {
        self.begin(Op::Debugger);
    }

    /// A place at which a debugger can pause. Only debuggable code has it.
    pub(crate) fn waypoint(&mut self, index: u32) {
        self.begin(Op::Waypoint);
        self.put_u32(index);
    }

    /// Throws a new error. `kind` is an `ErrorKind`.
    pub(crate) fn throw_error(&mut self, kind: u32, message: ConstId) {
        self.begin(Op::ThrowError);
        self.put_u32(kind);
        self.put_u32(message.0);
    }

    /// The `!` operator.
    pub(crate) fn not(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::Not);
        self.put_reg(value);
        self.put_reg(dst);
    }

    /// Tests identity with a special value.
    pub(crate) fn is_special(&mut self, dst: Reg, value: Reg, special: Special) {
        self.begin(Op::IsSpecial);
        self.put_reg(value);
        self.put_special(special);
        self.put_reg(dst);
    }

    /// Tests for null or undefined.
    pub(crate) fn is_nullish(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::IsNullish);
        self.put_reg(value);
        self.put_reg(dst);
    }

    /// Compares `typeof value` with a literal. `expected` is a `TypeName`.
    pub(crate) fn type_of_is(&mut self, dst: Reg, value: Reg, expected: u32) {
        self.begin(Op::TypeOfIs);
        self.put_reg(value);
        self.put_u32(expected);
        self.put_reg(dst);
    }

    /// The `typeof` operator.
    pub(crate) fn type_of(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::TypeOf);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `+` operator.
    pub(crate) fn add(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Add);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `-` operator.
    pub(crate) fn sub(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Sub);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `*` operator.
    pub(crate) fn mul(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Mul);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `/` operator.
    pub(crate) fn div(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Div);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `%` operator.
    pub(crate) fn rem(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Rem);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `**` operator.
    pub(crate) fn pow(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Pow);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `&` operator.
    pub(crate) fn bit_and(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::BitAnd);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `|` operator.
    pub(crate) fn bit_or(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::BitOr);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `^` operator.
    pub(crate) fn bit_xor(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::BitXor);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `<<` operator.
    pub(crate) fn shl(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Shl);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `>>` operator.
    pub(crate) fn shr(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Shr);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `>>>` operator.
    pub(crate) fn ushr(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Ushr);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// Unary `-`.
    pub(crate) fn neg(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::Neg);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `~` operator.
    pub(crate) fn bit_not(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::BitNot);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// ToNumeric, plus one.
    pub(crate) fn inc(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::Inc);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// ToNumeric, minus one.
    pub(crate) fn dec(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::Dec);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Unary `+`.
    pub(crate) fn to_number(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::ToNumber);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The value of `x++` and `x--`.
    pub(crate) fn to_numeric(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::ToNumeric);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `==` operator.
    pub(crate) fn equal(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Equal);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `===` operator.
    pub(crate) fn strict_equal(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::StrictEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `<` operator.
    pub(crate) fn less(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Less);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `<=` operator.
    pub(crate) fn less_equal(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::LessEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `>` operator.
    pub(crate) fn greater(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::Greater);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `>=` operator.
    pub(crate) fn greater_equal(&mut self, dst: Reg, lhs: Reg, rhs: impl Into<RegOrInt>) {
        self.begin(Op::GreaterEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// Branches on `==`.
    pub(crate) fn jump_if_equal(&mut self, lhs: Reg, rhs: impl Into<RegOrInt>, sense: bool, target: Label) {
        self.begin(Op::JumpIfEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_bool(sense);
        self.put_target(target);
        self.put_ic();
    }

    /// Branches on `===`.
    pub(crate) fn jump_if_strict_equal(
        &mut self,
        lhs: Reg,
        rhs: impl Into<RegOrInt>,
        sense: bool,
        target: Label,
    ) {
        self.begin(Op::JumpIfStrictEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_bool(sense);
        self.put_target(target);
        self.put_ic();
    }

    /// Branches on `<`.
    pub(crate) fn jump_if_less(&mut self, lhs: Reg, rhs: impl Into<RegOrInt>, sense: bool, target: Label) {
        self.begin(Op::JumpIfLess);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_bool(sense);
        self.put_target(target);
        self.put_ic();
    }

    /// Branches on `<=`.
    pub(crate) fn jump_if_less_equal(
        &mut self,
        lhs: Reg,
        rhs: impl Into<RegOrInt>,
        sense: bool,
        target: Label,
    ) {
        self.begin(Op::JumpIfLessEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_bool(sense);
        self.put_target(target);
        self.put_ic();
    }

    /// Branches on `>`.
    pub(crate) fn jump_if_greater(&mut self, lhs: Reg, rhs: impl Into<RegOrInt>, sense: bool, target: Label) {
        self.begin(Op::JumpIfGreater);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_bool(sense);
        self.put_target(target);
        self.put_ic();
    }

    /// Branches on `>=`.
    pub(crate) fn jump_if_greater_equal(
        &mut self,
        lhs: Reg,
        rhs: impl Into<RegOrInt>,
        sense: bool,
        target: Label,
    ) {
        self.begin(Op::JumpIfGreaterEqual);
        self.put_reg(lhs);
        self.put_reg_or_int(rhs.into());
        self.put_bool(sense);
        self.put_target(target);
        self.put_ic();
    }

    /// The `instanceof` operator.
    pub(crate) fn instance_of(&mut self, dst: Reg, value: Reg, constructor: Reg) {
        self.begin(Op::InstanceOf);
        self.put_reg(value);
        self.put_reg(constructor);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `in` operator.
    pub(crate) fn in_op(&mut self, dst: Reg, key: Reg, object: Reg) {
        self.begin(Op::In);
        self.put_reg(key);
        self.put_reg(object);
        self.put_ic();
        self.put_reg(dst);
    }

    /// ToString, for a template's substitution.
    pub(crate) fn to_string(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::ToString);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// ToPropertyKey. The result is an int32, a string or a symbol.
    pub(crate) fn to_property_key(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::ToPropertyKey);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// ToObject.
    pub(crate) fn to_object(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::ToObject);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The `this` of a sloppy function.
    pub(crate) fn coerce_this(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::CoerceThis);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Reads `object.name`.
    pub(crate) fn get_prop(&mut self, dst: Reg, object: Reg, name: ConstId) {
        self.begin(Op::GetProp);
        self.put_reg(object);
        self.put_u32(name.0);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Assigns to `object.name`.
    pub(crate) fn set_prop(&mut self, object: Reg, name: ConstId, value: Reg, strict: bool) {
        self.begin(Op::SetProp);
        self.put_reg(object);
        self.put_u32(name.0);
        self.put_reg(value);
        self.put_bool(strict);
        self.put_ic();
    }

    /// CreateDataPropertyOrThrow, for literals and class fields.
    pub(crate) fn define_prop(&mut self, object: Reg, name: ConstId, value: Reg) {
        self.begin(Op::DefineProp);
        self.put_reg(object);
        self.put_u32(name.0);
        self.put_reg(value);
        self.put_ic();
    }

    /// Reads `object[key]`.
    pub(crate) fn get_elem(&mut self, dst: Reg, object: Reg, key: impl Into<RegOrInt>) {
        self.begin(Op::GetElem);
        self.put_reg(object);
        self.put_reg_or_int(key.into());
        self.put_ic();
        self.put_reg(dst);
    }

    /// Assigns to `object[key]`.
    pub(crate) fn set_elem(&mut self, object: Reg, key: impl Into<RegOrInt>, value: Reg, strict: bool) {
        self.begin(Op::SetElem);
        self.put_reg(object);
        self.put_reg_or_int(key.into());
        self.put_reg(value);
        self.put_bool(strict);
        self.put_ic();
    }

    /// CreateDataPropertyOrThrow with a computed key.
    pub(crate) fn define_elem(&mut self, object: Reg, key: Reg, value: Reg) {
        self.begin(Op::DefineElem);
        self.put_reg(object);
        self.put_reg(key);
        self.put_reg(value);
        self.put_ic();
    }

    /// The `delete` operator on `object[key]`.
    pub(crate) fn delete(&mut self, dst: Reg, object: Reg, key: Reg, strict: bool) {
        self.begin(Op::Delete);
        self.put_reg(object);
        self.put_reg(key);
        self.put_bool(strict);
        self.put_reg(dst);
    }

    /// Reads a global lexical or a property of the global object. With `lenient`, a missing one is undefined.
    pub(crate) fn get_global(&mut self, dst: Reg, name: ConstId, lenient: bool) {
        self.begin(Op::GetGlobal);
        self.put_u32(name.0);
        self.put_bool(lenient);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Assigns to a global lexical or a property of the global object.
    pub(crate) fn set_global(&mut self, name: ConstId, value: Reg, strict: bool) {
        self.begin(Op::SetGlobal);
        self.put_u32(name.0);
        self.put_reg(value);
        self.put_bool(strict);
        self.put_ic();
    }

    /// Whether the name resolves, which strict code must know before it evaluates what to assign.
    pub(crate) fn has_global(&mut self, dst: Reg, name: ConstId) {
        self.begin(Op::HasGlobal);
        self.put_u32(name.0);
        self.put_reg(dst);
    }

    /// Initializes a global `let`, `const` or `class`.
    pub(crate) fn init_global(&mut self, name: ConstId, value: Reg) {
        self.begin(Op::InitGlobal);
        self.put_u32(name.0);
        self.put_reg(value);
    }

    /// Sloppy `delete name`, for a name that resolves to the global scope.
    pub(crate) fn delete_global(&mut self, dst: Reg, name: ConstId) {
        self.begin(Op::DeleteGlobal);
        self.put_u32(name.0);
        self.put_reg(dst);
    }

    /// Checks, then creates, the global declarations of a script or (if `deletable`) an eval. Each constant is a list of names.
    pub(crate) fn declare_globals(
        &mut self,
        vars: ConstId,
        functions: ConstId,
        lets: ConstId,
        consts: ConstId,
        deletable: bool,
    ) {
        self.begin(Op::DeclareGlobals);
        self.put_u32(vars.0);
        self.put_u32(functions.0);
        self.put_u32(lets.0);
        self.put_u32(consts.0);
        self.put_bool(deletable);
    }

    /// CreateGlobalFunctionBinding.
    pub(crate) fn define_global_function(&mut self, name: ConstId, function: Reg, deletable: bool) {
        self.begin(Op::DefineGlobalFunction);
        self.put_u32(name.0);
        self.put_reg(function);
        self.put_bool(deletable);
    }

    /// Creates the global `var` for a function in a block, unless something forbids it.
    pub(crate) fn declare_hoisted_global(&mut self, name: ConstId, deletable: bool) {
        self.begin(Op::DeclareHoistedGlobal);
        self.put_u32(name.0);
        self.put_bool(deletable);
    }

    /// Assigns a function in a block to its global `var`, unless a lexical binding has the name.
    pub(crate) fn set_hoisted_global(&mut self, name: ConstId, function: Reg) {
        self.begin(Op::SetHoistedGlobal);
        self.put_u32(name.0);
        self.put_reg(function);
    }

    /// The object if it has a binding of this name, else undefined. `with` heeds `Symbol.unscopables`.
    pub(crate) fn find_binding(&mut self, dst: Reg, object: Reg, name: ConstId, is_with: bool) {
        self.begin(Op::FindBinding);
        self.put_reg(object);
        self.put_u32(name.0);
        self.put_bool(is_with);
        self.put_reg(dst);
    }

    /// Reads a binding that `FindBinding` found.
    pub(crate) fn get_binding(&mut self, dst: Reg, object: Reg, name: ConstId, strict: bool) {
        self.begin(Op::GetBinding);
        self.put_reg(object);
        self.put_u32(name.0);
        self.put_bool(strict);
        self.put_reg(dst);
    }

    /// Assigns to a binding that `FindBinding` found.
    pub(crate) fn set_binding(&mut self, object: Reg, name: ConstId, value: Reg, strict: bool) {
        self.begin(Op::SetBinding);
        self.put_reg(object);
        self.put_u32(name.0);
        self.put_reg(value);
        self.put_bool(strict);
    }

    /// Adds a `var` to the object of those that `eval`s declared in a function, made now if undefined.
    pub(crate) fn declare_eval_var(&mut self, dst: Reg, variables: Reg, name: ConstId) {
        self.begin(Op::DeclareEvalVar);
        self.put_reg(variables);
        self.put_u32(name.0);
        self.put_reg(dst);
    }

    /// Calls with the elements of a fresh array, as a direct `eval` if the callee is the real one.
    pub(crate) fn direct_eval(
        &mut self,
        dst: Reg,
        callee: Reg,
        this: Reg,
        args: Reg,
        scope: Reg,
        eval_site: u32,
    ) {
        self.begin(Op::DirectEval);
        self.put_reg(callee);
        self.put_reg(this);
        self.put_reg(args);
        self.put_reg(scope);
        self.put_u32(eval_site);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Loads the scope record that the running function closed over, or undefined.
    pub(crate) fn load_callee_scope(&mut self, dst: Reg) {
        self.begin(Op::LoadCalleeScope);
        self.put_reg(dst);
    }

    /// Makes a scope record. The first `holes` of its `slots` start as the hole, the rest as undefined.
    pub(crate) fn new_scope(&mut self, dst: Reg, parent: Reg, slots: u32, holes: u32) {
        self.begin(Op::NewScope);
        self.put_reg(parent);
        self.put_u32(slots);
        self.put_u32(holes);
        self.put_reg(dst);
    }

    /// Copies a record of `slots` slots, for the next turn of a loop.
    pub(crate) fn copy_scope(&mut self, dst: Reg, scope: Reg, slots: u32) {
        self.begin(Op::CopyScope);
        self.put_reg(scope);
        self.put_u32(slots);
        self.put_reg(dst);
    }

    /// Reads a captured variable. With `once`, it never changes after it first holds something other than undefined or the hole.
    pub(crate) fn get_slot(&mut self, dst: Reg, scope: Reg, hops: u32, slot: u32, once: bool) {
        self.begin(Op::GetSlot);
        self.put_reg(scope);
        self.put_u32(hops);
        self.put_u32(slot);
        self.put_bool(once);
        self.put_reg(dst);
    }

    /// Writes a captured variable.
    pub(crate) fn set_slot(&mut self, scope: Reg, hops: u32, slot: u32, value: Reg) {
        self.begin(Op::SetSlot);
        self.put_reg(scope);
        self.put_u32(hops);
        self.put_u32(slot);
        self.put_reg(value);
    }

    /// Throws a ReferenceError if the value is the hole. The name `this` stands for an uncalled `super()`.
    pub(crate) fn check_initialized(&mut self, value: Reg, name: ConstId) {
        self.begin(Op::CheckInitialized);
        self.put_reg(value);
        self.put_u32(name.0);
    }

    /// Makes a function object.
    pub(crate) fn new_closure(&mut self, dst: Reg, function: ConstId, scope: Reg) {
        self.begin(Op::NewClosure);
        self.put_u32(function.0);
        self.put_reg(scope);
        self.put_reg(dst);
    }

    /// Makes a plain object whose first properties are the distinct, non-index `names` with these values. `spare` more are expected.
    pub(crate) fn new_object(&mut self, dst: Reg, names: ConstId, spare: u32, values: &[Reg]) {
        self.begin(Op::NewObject);
        self.put_u32(names.0);
        self.put_u32(spare);
        self.put_ic();
        self.put_regs(values);
        self.put_reg(dst);
    }

    /// Makes an array of these values. A hole is an elision.
    pub(crate) fn new_array(&mut self, dst: Reg, values: &[Reg]) {
        self.begin(Op::NewArray);
        self.put_ic();
        self.put_regs(values);
        self.put_reg(dst);
    }

    /// Makes an `arguments` object that is not mapped. It comes before any write to a parameter.
    pub(crate) fn new_arguments(&mut self, dst: Reg, callee: Reg, strict: bool) {
        self.begin(Op::NewArguments);
        self.put_reg(callee);
        self.put_bool(strict);
        self.put_reg(dst);
    }

    /// Makes an array of the arguments after the first `skip`.
    pub(crate) fn new_rest(&mut self, dst: Reg, skip: u32) {
        self.begin(Op::NewRest);
        self.put_u32(skip);
        self.put_reg(dst);
    }

    /// Makes a mapped `arguments` object. `slots` lists each parameter's slot in `scope`, or undefined for a shadowed one.
    pub(crate) fn new_mapped_arguments(&mut self, dst: Reg, callee: Reg, scope: Reg, slots: ConstId) {
        self.begin(Op::NewMappedArguments);
        self.put_reg(callee);
        self.put_reg(scope);
        self.put_u32(slots.0);
        self.put_reg(dst);
    }

    /// Makes an array from a list of primitives.
    pub(crate) fn new_const_array(&mut self, dst: Reg, values: ConstId) {
        self.begin(Op::NewConstArray);
        self.put_u32(values.0);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Appends to an array literal under construction. A hole is an elision.
    pub(crate) fn append_elements(&mut self, array: Reg, values: &[Reg]) {
        self.begin(Op::AppendElements);
        self.put_reg(array);
        self.put_regs(values);
    }

    /// Evaluates a RegExp literal.
    pub(crate) fn new_reg_exp(&mut self, dst: Reg, pattern: ConstId, flags: ConstId) {
        self.begin(Op::NewRegExp);
        self.put_u32(pattern.0);
        self.put_u32(flags.0);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Appends what an iterable gives to an array literal under construction.
    pub(crate) fn append_spread(&mut self, array: Reg, iterable: Reg) {
        self.begin(Op::AppendSpread);
        self.put_reg(array);
        self.put_reg(iterable);
    }

    /// CopyDataProperties into an object literal. `excluded` is an array of keys, or undefined.
    pub(crate) fn copy_properties(&mut self, object: Reg, source: Reg, excluded: Reg) {
        self.begin(Op::CopyProperties);
        self.put_reg(object);
        self.put_reg(source);
        self.put_reg(excluded);
    }

    /// Makes the plain object `{ ...source }`.
    pub(crate) fn clone_object(&mut self, dst: Reg, source: Reg) {
        self.begin(Op::CloneObject);
        self.put_reg(source);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Gives an object literal the value of its `__proto__` entry as prototype, if that is an object or null.
    pub(crate) fn set_literal_prototype(&mut self, object: Reg, prototype: Reg) {
        self.begin(Op::SetLiteralPrototype);
        self.put_reg(object);
        self.put_reg(prototype);
    }

    /// GetTemplateObject. The constant lists the cooked strings, the raw ones, and a place for the result.
    pub(crate) fn get_template(&mut self, dst: Reg, strings: ConstId) {
        self.begin(Op::GetTemplate);
        self.put_u32(strings.0);
        self.put_reg(dst);
    }

    /// Gives a primitive, and throws for an object.
    pub(crate) fn check_item(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::CheckItem);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Makes a tuple of these primitives.
    pub(crate) fn new_tuple(&mut self, dst: Reg, items: &[Reg]) {
        self.begin(Op::NewTuple);
        self.put_regs(items);
        self.put_reg(dst);
    }

    /// Makes a record of these primitives, under a tuple of as many sorted `keys`.
    pub(crate) fn new_record(&mut self, dst: Reg, keys: ConstId, values: &[Reg]) {
        self.begin(Op::NewRecord);
        self.put_u32(keys.0);
        self.put_regs(values);
        self.put_reg(dst);
    }

    /// Appends what an iterable gives to an array that is to become a tuple.
    pub(crate) fn append_items(&mut self, array: Reg, iterable: Reg) {
        self.begin(Op::AppendItems);
        self.put_reg(array);
        self.put_reg(iterable);
    }

    /// Makes a tuple of such an array.
    pub(crate) fn to_tuple(&mut self, dst: Reg, array: Reg) {
        self.begin(Op::ToTuple);
        self.put_reg(array);
        self.put_reg(dst);
    }

    /// Adds a property to an object that is to become a record.
    pub(crate) fn define_field(&mut self, object: Reg, key: Reg, value: Reg) {
        self.begin(Op::DefineField);
        self.put_reg(object);
        self.put_reg(key);
        self.put_reg(value);
    }

    /// Makes the record `#{ ...source }`.
    pub(crate) fn to_record(&mut self, dst: Reg, source: Reg) {
        self.begin(Op::ToRecord);
        self.put_reg(source);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Makes the record `#{ ...record, name: value }`.
    pub(crate) fn with_field(&mut self, dst: Reg, record: Reg, name: ConstId, value: Reg) {
        self.begin(Op::WithField);
        self.put_reg(record);
        self.put_u32(name.0);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Makes the prototype of a new constructor, and links both to the heritage, which is the hole if there is none.
    pub(crate) fn link_class(&mut self, dst: Reg, constructor: Reg, heritage: Reg) {
        self.begin(Op::LinkClass);
        self.put_reg(constructor);
        self.put_reg(heritage);
        self.put_reg(dst);
    }

    /// Defines a method, a getter or a setter.
    pub(crate) fn define_method(
        &mut self,
        object: Reg,
        key: Reg,
        function: Reg,
        kind: u32,
        enumerable: bool,
    ) {
        self.begin(Op::DefineMethod);
        self.put_reg(object);
        self.put_reg(key);
        self.put_reg(function);
        self.put_u32(kind);
        self.put_bool(enumerable);
    }

    /// Names a new function after a property key.
    pub(crate) fn set_function_name(&mut self, function: Reg, key: Reg, kind: u32) {
        self.begin(Op::SetFunctionName);
        self.put_reg(function);
        self.put_reg(key);
        self.put_u32(kind);
    }

    /// Makes the key of a private field or of a brand.
    pub(crate) fn new_private_name(&mut self, dst: Reg, description: ConstId) {
        self.begin(Op::NewPrivateName);
        self.put_u32(description.0);
        self.put_reg(dst);
    }

    /// The prototype of an ordinary object, or null.
    pub(crate) fn get_prototype(&mut self, dst: Reg, object: Reg) {
        self.begin(Op::GetPrototype);
        self.put_reg(object);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Reads `base[key]` with `this` as the receiver.
    pub(crate) fn get_super(&mut self, dst: Reg, base: Reg, key: Reg, this: Reg) {
        self.begin(Op::GetSuper);
        self.put_reg(base);
        self.put_reg(key);
        self.put_reg(this);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Assigns to `base[key]` with `this` as the receiver.
    pub(crate) fn set_super(&mut self, base: Reg, key: Reg, this: Reg, value: Reg, strict: bool) {
        self.begin(Op::SetSuper);
        self.put_reg(base);
        self.put_reg(key);
        self.put_reg(this);
        self.put_reg(value);
        self.put_bool(strict);
    }

    /// Calls with an undefined `this`.
    pub(crate) fn call(&mut self, dst: Reg, callee: Reg, args: &[Reg]) {
        self.begin(Op::Call);
        self.put_reg(callee);
        self.put_ic();
        self.put_regs(args);
        self.put_reg(dst);
    }

    /// Calls with a `this`.
    pub(crate) fn call_method(&mut self, dst: Reg, callee: Reg, this: Reg, args: &[Reg]) {
        self.begin(Op::CallMethod);
        self.put_reg(callee);
        self.put_reg(this);
        self.put_ic();
        self.put_regs(args);
        self.put_reg(dst);
    }

    /// Constructs, for `new` and `super()`.
    pub(crate) fn new_op(&mut self, dst: Reg, callee: Reg, new_target: Reg, args: &[Reg]) {
        self.begin(Op::New);
        self.put_reg(callee);
        self.put_reg(new_target);
        self.put_ic();
        self.put_regs(args);
        self.put_reg(dst);
    }

    /// Constructs with the elements of an array.
    pub(crate) fn new_spread(&mut self, dst: Reg, callee: Reg, new_target: Reg, args: Reg) {
        self.begin(Op::NewSpread);
        self.put_reg(callee);
        self.put_reg(new_target);
        self.put_reg(args);
        self.put_reg(dst);
    }

    /// Throws, in the caller's realm, for a derived constructor that returns this primitive and has no `this` to give.
    pub(crate) fn throw_bad_result(&mut self, value: Reg) {
        self.begin(Op::ThrowBadResult);
        self.put_reg(value);
    }

    /// Lists the keys that `for…in` visits. The object is the result of ToObject.
    pub(crate) fn for_in_keys(&mut self, dst: Reg, object: Reg) {
        self.begin(Op::ForInKeys);
        self.put_reg(object);
        self.put_reg(dst);
    }

    /// The key at `index`; undefined if it has since been deleted; the hole after the last.
    pub(crate) fn for_in_key(&mut self, dst: Reg, object: Reg, keys: Reg, index: Reg) {
        self.begin(Op::ForInKey);
        self.put_reg(object);
        self.put_reg(keys);
        self.put_reg(index);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Zero if the value is an array whose iteration no script can observe, else undefined.
    pub(crate) fn array_cursor(&mut self, dst: Reg, value: Reg) {
        self.begin(Op::ArrayCursor);
        self.put_reg(value);
        self.put_ic();
        self.put_reg(dst);
    }

    /// Whether no script can observe iteration over a new array.
    pub(crate) fn is_iteration_plain(&mut self, dst: Reg) {
        self.begin(Op::IsIterationPlain);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The array's value at a cursor, or the hole if the cursor has reached its length.
    pub(crate) fn array_step(&mut self, dst: Reg, array: Reg, cursor: Reg) {
        self.begin(Op::ArrayStep);
        self.put_reg(array);
        self.put_reg(cursor);
        self.put_ic();
        self.put_reg(dst);
    }

    /// The iterator that a cursor has stood for, which closing needs once a script could observe it.
    pub(crate) fn iterator_at(&mut self, dst: Reg, array: Reg, cursor: Reg) {
        self.begin(Op::IteratorAt);
        self.put_reg(array);
        self.put_reg(cursor);
        self.put_reg(dst);
    }

    /// Throws the TypeError for a value that has no iterator.
    pub(crate) fn throw_not_iterable(&mut self, value: Reg) {
        self.begin(Op::ThrowNotIterable);
        self.put_reg(value);
    }

    /// IteratorClose. It closes `quietly`, ignoring the outcome, while an exception is on its way.
    pub(crate) fn close_iterator(&mut self, iterator: Reg, quietly: bool) {
        self.begin(Op::CloseIterator);
        self.put_reg(iterator);
        self.put_bool(quietly);
    }

    /// CreateAsyncFromSyncIterator.
    pub(crate) fn new_async_from_sync(&mut self, dst: Reg, iterator: Reg, next: Reg) {
        self.begin(Op::NewAsyncFromSync);
        self.put_reg(iterator);
        self.put_reg(next);
        self.put_reg(dst);
    }

    /// AddDisposableResource.
    pub(crate) fn add_resource(&mut self, resources: Reg, value: Reg, awaits: bool) {
        self.begin(Op::AddResource);
        self.put_reg(resources);
        self.put_reg(value);
        self.put_bool(awaits);
    }

    /// Disposes of resources until there is something to await, which is the result. The hole once all are done.
    pub(crate) fn dispose_next(&mut self, dst: Reg, resources: Reg) {
        self.begin(Op::DisposeNext);
        self.put_reg(resources);
        self.put_reg(dst);
    }

    /// The error, wrapped in a SuppressedError with the earlier one unless that is the hole.
    pub(crate) fn suppress_error(&mut self, dst: Reg, error: Reg, earlier: Reg) {
        self.begin(Op::SuppressError);
        self.put_reg(error);
        self.put_reg(earlier);
        self.put_reg(dst);
    }

    /// The `import.meta` of a module.
    pub(crate) fn import_meta(&mut self, dst: Reg, module: Reg) {
        self.begin(Op::ImportMeta);
        self.put_reg(module);
        self.put_reg(dst);
    }

    /// Evaluates `import()` in the script or module that is named `referrer`.
    pub(crate) fn import_call(&mut self, dst: Reg, referrer: ConstId, specifier: Reg, options: Reg) {
        self.begin(Op::ImportCall);
        self.put_u32(referrer.0);
        self.put_reg(specifier);
        self.put_reg(options);
        self.put_reg(dst);
    }

    /// Starts a function that can suspend. If `new.target` holds a coroutine, restores its registers and goes on after its `Suspend`.
    pub(crate) fn resume(&mut self) {
        self.begin(Op::Resume);
    }

    /// Makes the generator object, or the hidden state, of the running function.
    pub(crate) fn new_coroutine(&mut self, dst: Reg, callee: Reg, this: Reg) {
        self.begin(Op::NewCoroutine);
        self.put_reg(callee);
        self.put_reg(this);
        self.put_reg(dst);
    }

    /// Saves the live registers in the coroutine and returns `value`. On resumption, `dst` is the value sent.
    pub(crate) fn suspend(&mut self, dst: Reg, coroutine: Reg, value: Reg, point: u32) {
        self.begin(Op::Suspend);
        self.put_reg(coroutine);
        self.put_reg(value);
        self.put_u32(point);
        self.put_reg(dst);
    }

    /// Marks a generator as finished, and makes its last iterator result.
    pub(crate) fn finish_generator(&mut self, dst: Reg, generator: Reg, value: Reg) {
        self.begin(Op::FinishGenerator);
        self.put_reg(generator);
        self.put_reg(value);
        self.put_reg(dst);
    }

    /// Has the coroutine resumed once the value settles. The result is what the `Suspend` that follows must return.
    pub(crate) fn await_op(&mut self, dst: Reg, coroutine: Reg, value: Reg) {
        self.begin(Op::Await);
        self.put_reg(coroutine);
        self.put_reg(value);
        self.put_reg(dst);
    }

    /// Resolves or rejects an async function's promise, which is the result.
    pub(crate) fn settle_async(&mut self, dst: Reg, coroutine: Reg, value: Reg, rejects: bool) {
        self.begin(Op::SettleAsync);
        self.put_reg(coroutine);
        self.put_reg(value);
        self.put_bool(rejects);
        self.put_reg(dst);
    }
}
