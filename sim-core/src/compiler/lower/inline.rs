//! Lowers a function's body in the place of its call.

use std::rc::Rc;

use super::declare::single_value;
use super::evaluated::{Evaluated, void};
use super::overload::{Argument, Instance, is_reference};
use super::resolve::has_auto;
use super::scope::Symbol;
use super::types::{Form, Type};
use super::{Lowerer, Object, Typed};
use crate::compiler::ast::{CONSTRUCTOR, Declaration, Expr, Function, Name, Role, Shape, Storage};
use crate::compiler::ir::{Kind, Label, LocalId, Scope};
use crate::compiler::unsupported::unsupported;
use crate::isa::{Variable, VariableId};
use crate::{Result, Span, msg};

pub struct Exits {
    pub on_break: Label,
    /// None for a `switch`.
    pub on_continue: Option<Label>,
}

/// One inlined call.
pub struct Frame {
    pub function: Rc<Function>,
    pub key: Name,
    /// The values of its arguments, if it is a `constexpr` function and they are constants. Branches that they rule
    /// out are then not read, so that its recursion ends.
    pub folded: Option<Vec<u64>>,
    /// While folding, a `return` has surely been reached.
    pub has_left: bool,
    exit: Label,
    /// What it returns or refers to. With `auto`, the first `return` says.
    ty: Option<Type>,
    result: Option<(Object, LocalId)>,
    /// The loops and `switch`es that are open.
    pub loops: Vec<Exits>,
}

enum Passed {
    Reference(Object),
    Value(Typed),
}

fn returns_reference(function: &Function) -> bool {
    matches!(function.result.shape, Shape::Reference(_))
}

impl Lowerer<'_> {
    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("statements are inside a function")
    }

    fn pass(&mut self, parameter: &Declaration, argument: Option<&Argument>) -> Result<Passed> {
        let (argument, span) = match (argument, &parameter.initializer) {
            (Some(given), _) => given.clone(),
            (None, Some(default)) => match single_value(default) {
                Some(expr) => (self.expression(expr)?, expr.span),
                None => self.initial(default)?,
            },
            (None, None) => return Err(msg!("default-argument").at(parameter.span)),
        };
        let ty = self.parameter_type(parameter)?;
        self.step(span, |lowerer| match &ty.form {
            _ if is_reference(parameter) => {
                lowerer.refer(&ty, argument, parameter.ty.qualifiers.is_restrict).map(Passed::Reference)
            }
            _ if parameter.storage == Storage::Returned => {
                let copy = lowerer.allocate(ty.clone(), Some(parameter))?;
                lowerer.initialise(&copy, (argument, span)).map(|()| Passed::Reference(copy))
            }
            Form::Array(..) => {
                let copy = lowerer.allocate(ty.clone(), None)?;
                lowerer.initialise(&copy, (argument, span)).map(|()| Passed::Reference(copy))
            }
            _ => Ok(Passed::Value(Typed { value: lowerer.coerce(argument, &ty)?.value, ty })),
        })
    }

    /// `name` is where to point if the function may not be called.
    pub(super) fn inline(&mut self, instance: Instance, arguments: Vec<Argument>, name: Span) -> Result<Evaluated> {
        let (function, arguments) = (Rc::clone(&instance.function), &arguments[instance.skipped..]);
        if function.role == Role::Kernel {
            return Err(unsupported(&function.name, "advice-launch").at(name));
        }
        self.constexpr_calls += u32::from(function.is_constexpr);
        let passed = self.in_scope(instance.scope, |lowerer| {
            let each = function.parameters.iter().enumerate();
            each.map(|(position, parameter)| lowerer.pass(parameter, arguments.get(position)))
                .collect::<Result<Vec<_>>>()
        })?;
        let constant = |passed: &Passed| match passed {
            Passed::Value(typed) => self.builder.kernel.constant(typed.value),
            Passed::Reference(_) => None,
        };
        let folded = passed.iter().map(constant).collect::<Option<Vec<_>>>().filter(|_| function.only_reads);
        if self.frames.iter().any(|it| {
            Rc::ptr_eq(&it.function, &function) && it.key == instance.key && (it.folded == folded || self.is_probing)
        }) {
            return Err(msg!("recursion", name = &*function.name).at(name));
        }
        let is_folded = folded.is_some();
        let result = self.body(&instance, folded, |lowerer| {
            function.parameters.iter().zip(&passed).try_for_each(|(parameter, passed)| match passed {
                Passed::Reference(object) => lowerer.name(parameter, Symbol::Object(object.clone())),
                Passed::Value(value) if is_folded => lowerer.name(parameter, Symbol::Constant(value.clone())),
                Passed::Value(value) => {
                    lowerer.step(parameter.span, |lowerer| lowerer.define(parameter, value.clone()))
                }
            })
        })?;
        for ((parameter, passed), (target, span)) in function.parameters.iter().zip(passed).zip(arguments) {
            if let (Storage::Returned, Passed::Reference(copy)) = (parameter.storage, passed) {
                self.step(*span, |lowerer| lowerer.assign(target.clone(), copy.into()))?;
            }
        }
        Ok(result)
    }

    /// Lowers the body after `bind_parameters` has run in its scope.
    pub(super) fn body(
        &mut self,
        Instance { function, scope, key, this, .. }: &Instance,
        folded: Option<Vec<u64>>,
        bind_parameters: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Evaluated> {
        if let Some(fault) = &function.fault {
            return Err(fault.clone());
        }
        let (exit, scope) = (self.builder.kernel.label(), self.new_scope(*scope));
        let written = if let Shape::Reference(target) = &function.result.shape { target } else { &function.result };
        let ty = (!has_auto(written))
            .then(|| self.in_scope(scope, |lowerer| lowerer.resolve(written, function.span)))
            .transpose()?;
        let (function, key) = (Rc::clone(function), key.clone());
        let frame = Frame {
            function: Rc::clone(&function),
            key,
            folded,
            has_left: false,
            exit,
            ty,
            result: None,
            loops: Vec::new(),
        };
        self.frames.push(frame);
        let lowered = self.in_scope(scope, |lowerer| {
            lowerer.block(|lowerer| {
                this.iter().for_each(|this| _ = lowerer.bind(&"this".into(), Symbol::Object(this.clone())));
                bind_parameters(lowerer)?;
                if let Some(this) = this.as_ref().filter(|_| &*function.name == CONSTRUCTOR) {
                    lowerer.start_fields(this, &function.initializers)?;
                }
                lowerer.statements(&function.body)
            })
        });
        let (frame, (body, ())) = (self.frames.pop().expect("it was just pushed"), lowered?);
        frame.result.iter().for_each(|(_, local)| self.builder.push(Kind::Declare(*local)));
        self.builder.push(Kind::Scope(Box::new(Scope { label: exit, body, results: Vec::new(), repeat: None })));
        match (frame.result, frame.ty) {
            (Some((pointer, _)), Some(ty)) if returns_reference(&function) => {
                Ok(Object::at(self.read(pointer.into())?.value, ty).into())
            }
            (Some((result, _)), _) if result.ty.record().is_some() => {
                Ok(Typed { ty: result.ty, value: result.address }.into())
            }
            (Some((result, _)), _) => self.read(result.into()).map(Evaluated::Value),
            (None, Some(ty)) if !ty.is_void() => Err(msg!("never-returns", ty = ty.to_string()).at(function.span)),
            (None, _) => Ok(void().into()),
        }
    }

    pub(super) fn leave_function(&mut self, value: Option<&Expr>) -> Result<()> {
        let (function, known) = (Rc::clone(&self.frame().function), self.frame().ty.clone());
        let is_reference = returns_reference(&function);
        let source =
            value.map(|expr| if is_reference { self.referent(expr) } else { self.expression(expr) }).transpose()?;
        let written = if let Shape::Reference(target) = &function.result.shape { target } else { &function.result };
        let ty = match (known, &source) {
            (Some(ty), _) => ty,
            (None, Some(source)) if is_reference => self.resolve_like(written, source.ty(), function.span)?,
            (None, Some(source)) => self.resolve_like(written, &source.ty().decayed(), function.span)?,
            (None, None) => Form::Void.into(),
        };
        match source.zip(value) {
            None if !ty.is_void() => return Err(self.error(msg!("return-needs-value", ty = ty.to_string()))),
            Some((source, expr))
                if ty.is_void() && (!source.ty().is_void() || matches!(source, Evaluated::List(..))) =>
            {
                return Err(msg!("return-has-value").at(expr.span));
            }
            // What it captured would not outlive this function.
            Some((_, expr)) if ty.record().is_some_and(|record| record.name == "(lambda)") => {
                return Err(msg!("returned-lambda").at(expr.span));
            }
            Some((source, expr)) if !ty.is_void() => {
                self.step(expr.span, |lowerer| lowerer.set_result(source, &ty, is_reference))?
            }
            _ => {}
        }
        let frame = self.frame();
        (frame.ty, frame.has_left) = (Some(ty), frame.folded.is_some());
        let exit = frame.exit;
        self.exit(exit);
        Ok(())
    }

    /// It has a variable only so that a way out of the function with no `return` can be reported.
    fn result_local(&mut self, ty: Type) -> Result<(Object, LocalId)> {
        let (object, local) = self.local(ty, None)?;
        let Function { name, span, .. } = &*Rc::clone(&self.frame().function);
        let kernel = &mut self.builder.kernel;
        if span.line > 0 {
            let (name, line) = (name.to_string(), span.line);
            kernel.locals[local].result = Some(VariableId(kernel.variables.len() as u32));
            kernel.variables.push(Variable { name, line, subscript: String::new(), shown_as: None, is_result: true });
        }
        Ok((object, local))
    }

    fn set_result(&mut self, source: Evaluated, ty: &Type, is_reference: bool) -> Result<()> {
        // A `const` object calls the same methods as any other, so what they return from it stays writable.
        let source = match source {
            Evaluated::Object(object) if is_reference && ty.matches(&object.ty) => {
                Object { ty: ty.clone(), ..object }.into()
            }
            other => other,
        };
        let (value, held) = match is_reference {
            true => (self.refer(ty, source, false)?.address, ty.clone().pointer_to()),
            false => (self.coerce(source, ty)?.value, ty.form.clone().into()),
        };
        let result = match self.frame().result.clone() {
            Some(result) => result,
            None => self.result_local(held)?,
        };
        self.store(&result.0, value);
        self.frame().result = Some(result);
        Ok(())
    }
}
