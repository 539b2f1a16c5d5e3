//! Expressions: names, indices, members and operators.

use super::evaluated::{Evaluated, void};
use super::scope::Symbol;
use super::types::{Form, Type};
use super::{Lowerer, Object, Typed};
use crate::compiler::ast::{BinaryOp, Expr, ExprKind, Link, RANGE, Shape, TypeName, UnaryOp};
use crate::compiler::ir::{Block, Def, Value};
use crate::isa::{Scalar, Ty};
use crate::{Result, msg};

impl Lowerer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Typed> {
        let evaluated = self.expression(expr)?;
        self.step(expr.span, |lowerer| lowerer.read(evaluated))
    }

    /// Checks an expression without evaluating it.
    pub(super) fn type_of(&mut self, expr: &Expr) -> Result<Type> {
        Ok(self.block(|lowerer| lowerer.expression(expr))?.1.ty().clone())
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Result<Value> {
        let value = self.value(expr)?;
        self.step(expr.span, |lowerer| lowerer.truth(value))
    }

    /// What a name gives in an expression.
    pub(super) fn evaluated(&mut self, symbol: Symbol, name: &str) -> Result<Evaluated> {
        match symbol {
            Symbol::Object(object) => Ok(object.into()),
            Symbol::Constant(constant) => Ok(constant.into()),
            Symbol::Field => match self.lookup("this", self.builder.span)? {
                Some(Symbol::Object(this)) => self.member(this.into(), name),
                _ => Err(self.error(msg!("needs-object", name = name))),
            },
            Symbol::Functions(overloads) => self.function_value(name, overloads, Vec::new()).map(Evaluated::Value),
            _ => Err(self.error(msg!("expected", wanted = msg!("thing-expression"), found = name))),
        }
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Evaluated> {
        self.step(expr.span, |lowerer| match &expr.kind {
            ExprKind::Name(path) => match lowerer.named(path)? {
                Some(Symbol::Functions(overloads)) => {
                    let given = lowerer.given(path)?;
                    lowerer.function_value(&path.name, overloads, given).map(Evaluated::Value)
                }
                Some(symbol) => lowerer.evaluated(symbol, &path.name),
                None => lowerer.builtin_variable(path.name.trim_start_matches("::")).map(Evaluated::Value),
            },
            ExprKind::Static(owner, path) => {
                let symbol = lowerer.static_member(owner, path)?;
                lowerer.evaluated(symbol, &path.name)
            }
            ExprKind::ByRange(ways) => {
                let Some(Symbol::Object(range)) = lowerer.lookup(RANGE, expr.span)? else { return Ok(void().into()) };
                let is_indexed = lowerer.methods(&range, "begin")?.is_empty();
                lowerer.expression(&ways[usize::from(is_indexed)])
            }
            ExprKind::Text(text) => lowerer.text(text).map(Evaluated::Object),
            ExprKind::Index(parts) => lowerer.index(parts),
            ExprKind::Arrow(operand) => {
                let operand = lowerer.expression(operand)?;
                let pointer = lowerer.overloaded("->", std::slice::from_ref(&operand))?.unwrap_or(operand);
                lowerer.read(pointer).and_then(|pointer| lowerer.dereference(pointer))
            }
            ExprKind::Unary(op, operand) if *op != UnaryOp::AddressOf => lowerer.prefixed(*op, operand),
            ExprKind::Member(owner, path) => match lowerer.builtin_member(owner, &path.name)? {
                Some(coordinate) => Ok(coordinate.into()),
                None => lowerer.expression(owner).and_then(|owner| lowerer.member(owner, &path.name)),
            },
            ExprKind::Call(callee, arguments) => lowerer.call(callee, arguments),
            ExprKind::Chain(first, links) => {
                let first = lowerer.operand(first)?;
                links.iter().try_fold(first, |left, link| lowerer.step(link.span, |lowerer| lowerer.link(left, link)))
            }
            ExprKind::Assign(op, sides) => {
                lowerer.assignment(*op, sides).map(|(target, new)| new.map_or(target, Evaluated::Value))
            }
            ExprKind::Step { op, is_prefix, target } => {
                lowerer.count(*op, target, *is_prefix).map(|(target, value)| value.map_or(target, Evaluated::Value))
            }
            ExprKind::Braced(None, list) => Ok(lowerer.initial(list)?.0),
            ExprKind::Cast(TypeName { shape: Shape::Reference(target), .. }, operand) => {
                let (ty, operand) = (lowerer.resolve(target, expr.span)?, lowerer.referent(operand)?);
                Ok(Object::at(lowerer.object(operand)?.address, ty).into())
            }
            _ => lowerer.computed(expr).map(Evaluated::Value),
        })
    }

    /// A number or a pointer is read at once. A record waits, since an operator may take it by reference.
    fn operand(&mut self, expr: &Expr) -> Result<Evaluated> {
        let evaluated = self.expression(expr)?;
        if evaluated.ty().record().is_some() || matches!(evaluated, Evaluated::List(..)) {
            return Ok(evaluated);
        }
        self.step(expr.span, |lowerer| lowerer.read(evaluated)).map(Evaluated::Value)
    }

    fn prefixed(&mut self, op: UnaryOp, operand: &Expr) -> Result<Evaluated> {
        let operand = self.operand(operand)?;
        if op == UnaryOp::Dereference && operand.ty().is_function() {
            return Ok(operand);
        }
        if let Some(result) = self.overloaded(op.spelling(), std::slice::from_ref(&operand))? {
            return Ok(result);
        }
        let operand = self.read(operand).and_then(|operand| self.decay(operand))?;
        if op == UnaryOp::Dereference {
            self.dereference(operand)
        } else {
            self.unary(op, operand).map(Evaluated::Value)
        }
    }

    fn index(&mut self, parts: &[Expr; 2]) -> Result<Evaluated> {
        let (left, right) = (self.operand(&parts[0])?, self.operand(&parts[1])?);
        if let Some(element) = self.overloaded("[]", &[left.clone(), right.clone()])? {
            return Ok(element);
        }
        let first_part = left
            .ty()
            .record()
            .filter(|_| self.is_shader() && left.ty().vector().is_some())
            .map(|it| it.fields()[0].ty.clone());
        let left = match first_part {
            Some(part) => self
                .object(left)
                .map(|it| Typed { ty: part.qualified(it.ty.qualifiers).pointer_to(), value: it.address })?,
            None => self.read(left).and_then(|left| self.decay(left))?,
        };
        let mut right = self.read(right).and_then(|right| self.decay(right))?;
        if self.is_shader() && right.ty.shape().is_some() && right.ty.integer().is_none() {
            right = self.convert(right, &Scalar::Unsigned.into())?;
        }
        if !left.ty.is_pointer() && !right.ty.is_pointer() {
            return Err(msg!("not-a-pointer", ty = left.ty.to_string()).at(parts[0].span));
        }
        if left.ty.is_pointer() && right.ty.integer().is_none() {
            let (id, ty) = (if right.ty.is_coordinate() { "needs-axis" } else { "index-type" }, right.ty.to_string());
            return Err(msg!(id, ty = &ty, name = ty).at(parts[1].span));
        }
        let pointer = self.binary(BinaryOp::Add, left, right)?;
        self.dereference(pointer)
    }

    /// Like [`Self::expression`], for where the object matters: an assignment or a `?:` can name one too.
    pub(super) fn referent(&mut self, expr: &Expr) -> Result<Evaluated> {
        self.step(expr.span, |lowerer| match &expr.kind {
            ExprKind::Assign(op, sides) => Ok(lowerer.assignment(*op, sides)?.0),
            ExprKind::Step { op, is_prefix: true, target } => Ok(lowerer.count(*op, target, true)?.0),
            ExprKind::Conditional(parts) if !lowerer.is_shader() => {
                let condition = lowerer.condition(&parts[0])?;
                let then = lowerer.block(|lowerer| lowerer.referent(&parts[1]))?;
                let otherwise = lowerer.block(|lowerer| lowerer.referent(&parts[2]))?;
                let is_place = matches!((&then.1, &otherwise.1), (Evaluated::Object(a), Evaluated::Object(b)) if a.ty.matches(&b.ty));
                let mut finish = |(block, evaluated): (Block, Evaluated)| {
                    lowerer.block(|lowerer| {
                        lowerer.builder.splice(block.insts);
                        Ok(match evaluated {
                            Evaluated::Object(it) if is_place => Typed { ty: it.ty.pointer_to(), value: it.address },
                            other => lowerer.read(other)?,
                        })
                    })
                };
                let (then, otherwise) = (finish(then)?, finish(otherwise)?);
                let chosen = lowerer.choose(condition, then, otherwise)?;
                if is_place { lowerer.dereference(chosen) } else { Ok(Evaluated::Value(chosen)) }
            }
            _ => lowerer.expression(expr),
        })
    }

    /// The expressions whose value needs no load.
    fn computed(&mut self, expr: &Expr) -> Result<Typed> {
        match &expr.kind {
            ExprKind::Literal(scalar, number) => Ok(self.constant(*scalar, scalar.encode(*number))),
            ExprKind::Null => {
                Ok(Typed { ty: Form::Null.into(), value: self.builder.kernel.fresh(Ty::Pointer, Def::Null) })
            }
            ExprKind::Unary(_, operand) => match self.referent(operand)? {
                Evaluated::Object(object) => Ok(Typed { ty: object.ty.pointer_to(), value: object.address }),
                Evaluated::Value(function) if function.ty.is_function() => Ok(function),
                _ => Err(msg!("no-address").at(operand.span)),
            },
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Braced(Some(written), list) => {
                let (ty, (list, span)) = (self.resolve(written, expr.span)?, self.initial(list)?);
                if let Form::Array(..) = ty.form {
                    return Err(self.error(msg!("assign-array")));
                }
                self.step(span, |lowerer| lowerer.coerce(list, &ty))
            }
            ExprKind::Lambda(function, copies) => self.lambda(function, copies),
            ExprKind::AlignOf(written) => {
                let bytes =
                    Some(self.resolve(written, expr.span)?).filter(|ty| !ty.is_void()).map_or(1, |ty| ty.alignment());
                Ok(self.constant(Scalar::UnsignedLong, bytes.into()))
            }
            ExprKind::Assertion(condition, text) => match self.constant_integer(condition)? {
                0 => Err(msg!("assertion-failed", text = &**text).at(expr.span)),
                _ => Ok(void()),
            },
            ExprKind::Cast(written, operand) => {
                let ty = self.resolve(written, expr.span)?;
                let operand = self.value(operand)?;
                self.cast(operand, &ty)
            }
            ExprKind::SizeOfType(written) => {
                let bytes = self.resolve(written, expr.span)?.bytes();
                Ok(self.constant(Scalar::UnsignedLong, bytes))
            }
            ExprKind::SizeOf(operand) => {
                let bytes = self.type_of(operand)?.bytes();
                Ok(self.constant(Scalar::UnsignedLong, bytes))
            }
            _ => self.value(expr),
        }
    }

    pub(super) fn dereference(&mut self, pointer: Typed) -> Result<Evaluated> {
        match pointer.ty.pointee().filter(|pointee| !pointee.is_void()) {
            Some(ty) => Ok(Object::at(pointer.value, ty.clone()).into()),
            None => Err(self.error(msg!("not-a-pointer", ty = pointer.ty.to_string()))),
        }
    }

    /// A binary operator, which the file may have defined.
    pub(super) fn operate(&mut self, op: BinaryOp, left: Evaluated, right: Evaluated) -> Result<Evaluated> {
        let operands = [left, right];
        if let Some(result) = self.overloaded(op.spelling(), &operands)? {
            return Ok(result);
        }
        let [left, right] = operands.map(|operand| self.read(operand).and_then(|operand| self.decay(operand)));
        self.binary(op, left?, right?).map(Evaluated::Value)
    }

    fn link(&mut self, left: Evaluated, link: &Link) -> Result<Evaluated> {
        match link.op {
            BinaryOp::Comma => self.expression(&link.operand),
            BinaryOp::And | BinaryOp::Or if !self.is_shader() || left.ty().vector().is_none() => {
                self.read(left).and_then(|left| self.short_circuit(left, link)).map(Evaluated::Value)
            }
            op => self.operand(&link.operand).and_then(|right| self.operate(op, left, right)),
        }
    }
}
