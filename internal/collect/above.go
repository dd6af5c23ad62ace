package collect

// startAbove begins to read what creates releases, and returns the function that adds it to the result.
func (r *run) startAbove(Selection) func(*Result) { return func(*Result) {} }
