package repair

import (
	"context"
	"encoding/json"
	"net/url"

	"cozy-diagnose/internal/source/live"
)

// send makes one request with a body, and repeats it while the failure may pass.
func send[Body any](ctx context.Context, connection *live.Connection, method, path string, query url.Values, body Body) ([]byte, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	return connection.Send(ctx, method, path, query, encoded)
}
