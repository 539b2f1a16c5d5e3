//! Calls to `__device__` functions: choosing an overload and inlining it.

use super::declare::single_value;
use super::expression::{Evaluated, void};
use super::types::{Form, Type};
use super::{Lowerer, Symbol, Typed};
use crate::compiler::ast::{Declaration, Expr, Function, Shape};
use crate::compiler::unsupported::unsupported;
use crate::isa::Scalar;
use crate::{Result, Span, msg};

pub(super) fn is_reference(parameter: &Declaration) -> bool {
    matches!(parameter.ty.shape, Shape::Reference(_))
}

/// How well an argument suits a parameter: 0 exactly, 1 by promotion, 2 by conversion.
fn distance(argument: &Type, parameter: &Type) -> Option<u8> {
    match (&argument.form, &parameter.form) {
        _ if argument.matches(parameter) => Some(0),
        (Form::Array(from, _) | Form::Pointer(from), Form::Pointer(to)) => to.may_refer_to(from).then_some(0),
        (Form::Scalar(Scalar::Bool), Form::Scalar(Scalar::Int)) => Some(1),
        (Form::Scalar(Scalar::Float), Form::Scalar(Scalar::Double)) => Some(1),
        (Form::Scalar(_), Form::Scalar(_)) | (Form::Null, Form::Pointer(_)) => Some(2),
        _ => None,
    }
}

fn required(function: &Function) -> usize {
    function.parameters.iter().filter(|parameter| parameter.initializer.is_none()).count()
}

impl<'a> Lowerer<'a> {
    /// What a parameter holds or refers to. An array parameter is a pointer.
    pub(super) fn parameter_type(&mut self, parameter: &Declaration) -> Result<Type> {
        let ty = match &parameter.ty.shape {
            Shape::Reference(target) => return self.resolve(target, parameter.span),
            Shape::Array(element, _) => return Ok(self.resolve(element, parameter.span)?.pointer_to()),
            _ => self.resolve(&parameter.ty, parameter.span)?,
        };
        Ok(if let Form::Array(element, _) = ty.form { Form::Pointer(element).into() } else { ty })
    }

    /// Runs `resolve` where a function's signature was written: with only the file's own names in sight.
    fn at_file_scope<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let frames = std::mem::take(&mut self.frames);
        let resolved = resolve(self);
        self.frames = frames;
        resolved
    }

    pub(super) fn call(&mut self, name: &str, span: Span, written: &[Expr]) -> Result<Typed> {
        let candidates: Vec<&'a Function> = self.file.functions.iter().filter(|found| &*found.name == name).collect();
        if candidates.is_empty() {
            return self.builtin_call(name, span, written);
        }
        let mut arguments = Vec::new();
        for (position, expr) in written.iter().enumerate() {
            let by_reference = candidates.iter().any(|found| found.parameters.get(position).is_some_and(is_reference));
            let argument = if by_reference { self.expression(expr)? } else { Evaluated::Value(self.value(expr)?) };
            arguments.push((argument, expr.span));
        }
        let function = self.at_file_scope(|lowerer| lowerer.overload(&candidates, &arguments, span))?;
        if function.is_kernel {
            return Err(unsupported(name, "advice-launch").at(span));
        }
        if self.frames.iter().any(|frame| std::ptr::eq(frame.function, function)) {
            return Err(msg!("recursion", name = name).at(span));
        }

        let ty = self.at_file_scope(|lowerer| lowerer.resolve(&function.result, function.span))?;
        let result = if ty.is_void() { None } else { Some(self.allocate(ty, None)?) };
        self.inline(function, result.clone(), |lowerer| {
            let mut arguments = arguments.into_iter();
            function.parameters.iter().try_for_each(|parameter| lowerer.pass(parameter, arguments.next()))
        })?;
        Ok(result.map_or_else(void, |result| self.read(Evaluated::Object(result))))
    }

    fn pass(&mut self, parameter: &Declaration, argument: Option<(Evaluated, Span)>) -> Result<()> {
        let (argument, span) = match (argument, parameter.initializer.as_ref().and_then(single_value)) {
            (Some(given), _) => given,
            (None, Some(default)) => (self.expression(default)?, default.span),
            (None, None) => return Err(msg!("default-argument").at(parameter.span)),
        };
        let ty = self.parameter_type(parameter)?;
        self.step(span, |lowerer| {
            if is_reference(parameter) {
                let object = lowerer.refer(&ty, argument)?;
                return lowerer.name(parameter, Symbol::Object(object));
            }
            let source = lowerer.read(argument);
            let value = lowerer.convert(source, &ty)?.value;
            lowerer.define(parameter, Typed { ty, value })
        })
    }

    fn overload(&mut self, all: &[&'a Function], arguments: &[(Evaluated, Span)], span: Span) -> Result<&'a Function> {
        let takes = |function: &&Function| (required(function)..=function.parameters.len()).contains(&arguments.len());
        let candidates: Vec<&Function> = all.iter().copied().filter(takes).collect();
        let name = &*all[0].name;
        match candidates[..] {
            [] => {
                let wrong = msg!("argument-count", name = name, expected = required(all[0]), found = arguments.len());
                return Err(wrong.at(span));
            }
            [only] => return Ok(only),
            _ => {}
        }
        let mut viable: Vec<(&Function, Vec<u8>)> = Vec::new();
        for function in candidates {
            let types: Result<Vec<Type>> = function.parameters.iter().map(|one| self.parameter_type(one)).collect();
            let distances = arguments.iter().zip(types?).map(|(argument, ty)| distance(argument.0.ty(), &ty));
            viable.extend(distances.collect::<Option<_>>().map(|distances| (function, distances)));
        }
        let is_best = |mine: &[u8]| viable.iter().all(|(_, theirs)| mine.iter().zip(theirs).all(|(a, b)| a <= b));
        let best: Vec<&Function> = viable.iter().filter(|one| is_best(&one.1)).map(|one| one.0).collect();
        match best[..] {
            [only] => Ok(only),
            _ => Err(msg!("no-best-overload", name = name).at(span)),
        }
    }
}
