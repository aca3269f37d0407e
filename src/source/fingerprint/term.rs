//! The small tree that every language is lowered to. It has no types, brackets, comments or parameter lists.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name that the student may have chosen.
    Name,
    /// The name of a field, which has nothing to do with a variable of the same name.
    Field,
    Literal,
    /// An operator, a well-known function or any other construct, named by `text`, with its operands.
    Operation,
    /// A function of the student's, and then its arguments.
    Call,
    /// Makes the name in `text` local to the function around it.
    Declare,
    /// A target and a value. For an update such as `+=`, `text` is its operator.
    Assign,
    /// Statements, none of which is a block. An empty one stands for nothing at all.
    Block,
    /// A condition and two blocks.
    If,
    /// A condition and a block.
    Loop,
    Return,
    /// One block.
    Function,
}

#[derive(Clone, Debug)]
pub struct Term<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub parts: Vec<Term<'a>>,
    /// Where it starts, from 1.
    pub line: usize,
}

/// A larger term is never repeated, since nested repeats would grow without bound.
const LARGEST_COPY: usize = 12;

impl<'a> Term<'a> {
    pub fn new(kind: Kind, text: &'a str, line: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { kind, text, line, parts: parts.into_iter().collect() }
    }

    pub fn nothing() -> Self {
        Self::block([])
    }

    pub fn literal(text: &'a str, line: usize) -> Self {
        Self::new(Kind::Literal, text, line, [])
    }

    pub fn operation(name: &'a str, line: usize, operands: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Operation, name, line, operands.into_iter().filter(|operand| !operand.is_nothing()))
    }

    pub fn block(statements: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for statement in statements {
            if statement.kind == Kind::Block { parts.extend(statement.parts) } else { parts.push(statement) }
        }
        Self::new(Kind::Block, "", 0, parts)
    }

    pub fn branch(line: usize, condition: Self, then: Self, otherwise: Self) -> Self {
        Self::new(Kind::If, "", line, [condition, Self::block([then]), Self::block([otherwise])])
    }

    /// A chain of conditions, each with its body. It is flat, so that a long one is not deep.
    pub fn branches(mut arms: Vec<(Self, Self)>, otherwise: Self) -> Self {
        let Some((condition, then)) = arms.pop() else { return otherwise };
        let last = Self::branch(condition.line, condition, then, otherwise);
        if arms.is_empty() {
            return last;
        }
        let earlier =
            arms.into_iter().map(|(test, then)| Self::branch(test.line, test, then, Self::nothing()));
        Self::block(earlier.chain([last]))
    }

    pub fn repeat(line: usize, condition: Self, body: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Loop, "", line, [condition, Self::block(body)])
    }

    pub fn function(line: usize, body: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Kind::Function, "", line, [Self::block(body)])
    }

    /// `x = x + 1` becomes `x += 1`, and a function that is given a name is just a function.
    pub fn assign(operator: &'a str, target: Self, mut value: Self) -> Self {
        if value.kind == Kind::Function {
            return value;
        }
        let line = target.line;
        if operator.is_empty()
            && value.kind == Kind::Operation
            && ["+", "-", "*", "/", "%", "|", "&", "^"].contains(&value.text)
            && value.parts.len() == 2
            && let Some(place) = value.parts.iter().position(|part| part.is_same_as(&target))
            && (place == 0 || !["-", "/", "%"].contains(&value.text))
        {
            return Self::new(Kind::Assign, value.text, line, [target, value.parts.swap_remove(1 - place)]);
        }
        Self::new(Kind::Assign, operator, line, [target, value])
    }

    pub fn declare(target: Self, value: Self) -> Self {
        let declaration = Self::new(Kind::Declare, target.text, target.line, []);
        if value.is_nothing() {
            return declaration;
        }
        Self::block([declaration, Self::assign("", target, value)])
    }

    /// For a term that the code states once and its lowered form needs again.
    pub fn repeated(&self, line: usize) -> Self {
        if self.size() > LARGEST_COPY {
            return Self::literal("", line);
        }
        Self::new(self.kind, self.text, line, self.parts.iter().map(|part| part.repeated(line)))
    }

    pub fn is_nothing(&self) -> bool {
        self.kind == Kind::Block && self.parts.is_empty()
    }

    pub fn is_operand(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Field | Kind::Literal)
    }

    /// A literal, or a name in capitals, which may have been put in a literal's place.
    pub fn is_constant(&self) -> bool {
        self.kind == Kind::Literal || (self.kind == Kind::Name && is_in_capitals(self.text))
    }

    pub fn is(&self, operation: &str) -> bool {
        self.kind == Kind::Operation && self.text == operation
    }

    /// The name and the value, if it assigns to a plain name.
    pub fn assignment(&self) -> Option<(&'a str, &Self)> {
        match (self.kind, &self.parts[..]) {
            (Kind::Assign, [target, value]) if target.kind == Kind::Name => Some((target.text, value)),
            _ => None,
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts.iter().map(Self::size).sum::<usize>()
    }

    /// A hash of this node alone. All operands share one, since a value is easily given a name.
    pub fn label(&self) -> u64 {
        if self.is_operand() { 0 } else { mix(hash_of(self.text), self.kind as u64) }
    }

    /// A hash of the labels of the whole term.
    pub fn shape(&self) -> u64 {
        self.parts.iter().fold(mix(self.label(), 1), |hash, part| mix(hash, part.shape()))
    }

    fn is_same_as(&self, other: &Self) -> bool {
        (self.kind, self.text, self.parts.len()) == (other.kind, other.text, other.parts.len())
            && self.parts.iter().zip(&other.parts).all(|(one, other)| one.is_same_as(other))
    }
}

pub fn is_in_capitals(name: &str) -> bool {
    name.contains(char::is_uppercase) && !name.contains(char::is_lowercase)
}

/// Adds to a hash. Scores depend on it, so unlike the standard hasher it is the same in every build.
pub fn mix(hash: u64, next: u64) -> u64 {
    let mixed = (hash.rotate_left(23) ^ next).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}

pub fn hash_of(text: &str) -> u64 {
    text.bytes().fold(1, |hash, byte| mix(hash, byte.into()))
}
