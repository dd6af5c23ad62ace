package lab

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
)

const auditLog = "audit.log"

// Every stage is kept: the first is written before the request is handled, so none can be missed, and
// the last adds the status and the name of a created object.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- level: None
  users: ["` + labUser + `", "` + controllersUser + `", "system:apiserver"]
- level: Metadata
`

// Mark is a point in a cluster's audit trail. The zero value is its start.
type Mark int64

// Request is one request that reached an API server.
type Request struct {
	// Verb is RBAC's, such as list or create.
	Verb string
	// Resource is empty for discovery and other plain paths.
	Group, Resource, Subresource string
	Namespace, Name              string
	// User is empty if authentication failed.
	User string
	URI  string
	// Status is the HTTP status, or zero while the request is open.
	Status int
}

// IsWrite reports whether the request asked to store or delete something, even if it was refused.
// Dry runs, reviews and port-forwards store nothing.
func (r Request) IsWrite() bool {
	if slices.Contains([]string{"get", "list", "watch", "head", "options"}, r.Verb) || r.Subresource == "portforward" {
		return false
	}
	if r.Group == "authentication.k8s.io" || r.Group == "authorization.k8s.io" {
		return false
	}
	uri, err := url.ParseRequestURI(r.URI)
	return err != nil || !uri.Query().Has("dryRun")
}

// Mark returns the present end of the audit trail.
func (c *Cluster) Mark() Mark {
	info, err := os.Stat(c.path(auditLog))
	if err != nil {
		// Requests reports why there is no log.
		return 0
	}
	return Mark(info.Size())
}

// Requests returns what arrived since the mark, in order. It leaves out the control plane, the lab,
// its Workers, and Client and Dynamic. It needs Options.Audit.
func (c *Cluster) Requests(since Mark) ([]Request, error) {
	if !c.audited {
		return nil, errors.New("the lab was started without Options.Audit")
	}
	log, err := os.Open(c.path(auditLog))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	// A mark can fall inside a line that was being written, so begin after the next line break.
	if _, err := log.Seek(max(0, int64(since)-1), io.SeekStart); err != nil {
		return nil, err
	}
	lines := bufio.NewReader(log)
	if since > 0 {
		_, _ = lines.ReadBytes('\n')
	}
	return readAudit(lines)
}

// Writes returns those of Requests for which IsWrite holds.
func (c *Cluster) Writes(since Mark) ([]Request, error) {
	requests, err := c.Requests(since)
	return slices.DeleteFunc(requests, func(r Request) bool { return !r.IsWrite() }), err
}

type auditEvent struct {
	AuditID, Stage, RequestURI, Verb, UserAgent string

	User           struct{ Username string }
	ObjectRef      struct{ APIGroup, Resource, Subresource, Namespace, Name string }
	ResponseStatus struct{ Code int }
}

func readAudit(lines *bufio.Reader) ([]Request, error) {
	var requests []Request
	position := map[string]int{}
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return requests, nil
		}
		var event auditEvent
		if err == nil {
			err = json.Unmarshal(line, &event)
		}
		if err != nil {
			return nil, fmt.Errorf("read audit log: %w", err)
		}
		if strings.HasPrefix(event.UserAgent, workerAgent) {
			continue
		}
		request := Request{
			Verb:        event.Verb,
			Group:       event.ObjectRef.APIGroup,
			Resource:    event.ObjectRef.Resource,
			Subresource: event.ObjectRef.Subresource,
			Namespace:   event.ObjectRef.Namespace,
			Name:        event.ObjectRef.Name,
			User:        event.User.Username,
			URI:         event.RequestURI,
			Status:      event.ResponseStatus.Code,
		}
		if i, seen := position[event.AuditID]; seen {
			requests[i] = request
			continue
		}
		// A 401 has no first stage. Any other request without one arrived before the mark.
		if event.Stage == "RequestReceived" || request.Status == http.StatusUnauthorized {
			position[event.AuditID] = len(requests)
			requests = append(requests, request)
		}
	}
}
