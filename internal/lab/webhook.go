package lab

import (
	"crypto/tls"
	"encoding/json"
	"net/http"

	admissionv1 "k8s.io/api/admission/v1"
)

// ServeWebhook admits everything, on a loopback port, with a certificate for serverName that CAPEM verifies.
func (c *Cluster) ServeWebhook(serverName string) (port int32, stop func() error, err error) {
	server, err := serveTLS(http.HandlerFunc(admit), c.ca.server(serverName), c.ca, tls.NoClientCert)
	if err != nil {
		return 0, nil, err
	}
	return int32(server.address.Port), server.close, nil
}

func admit(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil || review.Request == nil {
		http.Error(w, "not an AdmissionReview", http.StatusBadRequest)
		return
	}
	review.Request, review.Response = nil, &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}
