package repair

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"

	"cozy-diagnose/internal/source/live"
)

// send makes one request with a body, and repeats it while the failure may pass.
func send[Body any](ctx context.Context, connection *live.Connection, method, path string, query url.Values, body Body) ([]byte, error) {
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	client, base := connection.HTTP()
	target := base.JoinPath(path)
	target.RawQuery = query.Encode()
	return live.Retry(ctx, func() ([]byte, error) { return sendOnce(ctx, client, method, target.String(), encoded) })
}

func sendOnce(ctx context.Context, client *http.Client, method, target string, body []byte) ([]byte, error) {
	const longestReply = 4 << 20
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	if err == nil && response.StatusCode/100 != 2 {
		err = live.NewStatusError(response.StatusCode, reply)
	}
	return reply, err
}
