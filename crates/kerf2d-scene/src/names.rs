//! The names of bodies and joints.

/// A thing's user data is its place in this list, so its pieces keep its name, and so does a saved world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// All the names, end to end.
    text: String,
    ends: Vec<usize>,
}

impl Names {
    /// Returns the user data for a new thing. It is never 0, which is what things have by default.
    pub(crate) fn add(&mut self, name: &str) -> u64 {
        self.text += name;
        self.ends.push(self.text.len());
        self.ends.len() as u64
    }

    pub(crate) fn get(&self, user_data: u64) -> &str {
        match usize::try_from(user_data).ok().and_then(|count| self.ends.get(..count)) {
            Some(&[.., start, end]) => &self.text[start..end],
            Some(&[end]) => &self.text[..end],
            _ => "",
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (1..=self.ends.len() as u64).map(|user_data| self.get(user_data))
    }
}

impl FromIterator<String> for Names {
    fn from_iter<I: IntoIterator<Item = String>>(list: I) -> Self {
        let mut names = Self::default();
        list.into_iter().for_each(|name| _ = names.add(&name));
        names
    }
}
