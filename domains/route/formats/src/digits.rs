/// Gives `read` the text that `Display` makes of a number, in a third of the time.
pub fn with_digits<T>(number: f64, read: impl FnOnce(&str) -> T) -> T {
    match zmij::Buffer::new().format(number) {
        scientific if scientific.contains('e') => read(&number.to_string()),
        plain => read(plain.trim_end_matches(".0")),
    }
}
