/// Longer names are not compared: the work grows with the square of the length.
const LONGEST_NAME: usize = 200;

/// The known name that `name` is most likely a misspelling of, in any letter case.
pub fn near_name<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let allowed = (length + 1) / 3;
    known
        .into_iter()
        .filter(|other| other.as_ref().chars().count().abs_diff(length) <= allowed)
        .map(|other| (strsim::osa_distance(&name, &other.as_ref().to_lowercase()), other))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, other)| other)
}

/// ``"; did you mean `x`?"`` to end a message with, or nothing if no name is near.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    near_name(name, known)
        .map_or_else(String::new, |near| format!("; did you mean `{}`?", near.as_ref()))
}
