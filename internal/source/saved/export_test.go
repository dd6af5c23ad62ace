package saved

import "io"

// ScanWithin reads with smaller limits, which a test can afford to reach.
func ScanWithin(content io.Reader, bytes int64, objects int) error {
	_, err := scan(content, &budget{bytes: bytes, objects: objects})
	return err
}
