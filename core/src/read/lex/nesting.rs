//! Brackets and quotes in a stream of bytes.

/// Follows brackets and double quotes through a text.
#[derive(Debug, Default)]
pub(crate) struct Nesting {
    pub(crate) depth: usize,
    pub(crate) in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// Takes in a byte, and returns the depth after it.
    pub(crate) fn pass(&mut self, byte: u8) -> usize {
        match byte {
            _ if std::mem::take(&mut self.is_escaped) => {}
            b'\\' => self.is_escaped = self.in_string,
            b'"' => self.in_string = !self.in_string,
            b'{' | b'[' | b'(' if !self.in_string => self.depth += 1,
            b'}' | b']' | b')' if !self.in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth
    }
}

/// Finds where one element of a list ends and the next begins, as in `[{…}, {…}]` or `[…] […]`.
#[derive(Debug, Default)]
pub(crate) struct Elements {
    nesting: Nesting,
    /// Whether only commas and spaces have passed since a closing bracket or quote.
    after_element: bool,
    /// Whether the outermost brackets hold `key: value` pairs, which belong together.
    in_object: bool,
    in_comment: bool,
}

impl Elements {
    /// Whether an element starts with this byte, if it is the next.
    pub(crate) fn starts_with(&self, byte: u8) -> bool {
        let opens = b"[{(".contains(&byte) || byte == b'"' && self.nesting.depth == 1;
        opens
            && self.after_element
            && self.nesting.depth <= 1
            && !self.in_object
            && !self.in_comment
    }

    pub(crate) fn pass(&mut self, byte: u8) {
        self.nesting.pass(byte);
        let is_code = !self.nesting.in_string;
        self.after_element =
            is_code && (b"]})\"".contains(&byte) || self.after_element && b", ".contains(&byte));
        self.in_comment |= is_code && b"#%/;".contains(&byte);
        self.in_object |= is_code && byte == b':' && self.nesting.depth == 1;
        self.in_object &= self.nesting.depth > 0;
    }
}
