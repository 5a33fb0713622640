//! Tells an input whose output varies by itself from one whose output the tags change.
//!
//! With assertions, LLVM's hash seed differs by run, and some passes order their output by it.

use anyhow::Result;

/// Only a suspect is repeated. One with two equally likely outputs must not pass for steady.
const REPEATS: usize = 64;

pub fn is_steady<T: PartialEq>(first: &T, mut again: impl FnMut() -> Result<T>) -> Result<bool> {
    for _ in 0..REPEATS {
        if again()? != *first {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::is_steady;

    #[test]
    fn an_output_that_seldom_differs_is_not_steady() {
        let mut runs = 0..;
        assert!(!is_steady(&true, || Ok(runs.next() != Some(50))).unwrap());
        assert_eq!(runs.next(), Some(51));
    }

    #[test]
    fn the_same_output_each_time_is_steady() {
        assert!(is_steady(&"code", || Ok("code")).unwrap());
    }
}
