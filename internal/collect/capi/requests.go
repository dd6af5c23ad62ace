package capi

import (
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

type csr = certificatesv1.CertificateSigningRequest

// ReadRequests keeps only requests for a kubelet's client certificate. Serving requests stay pending and block nothing.
func (t *Reader) ReadRequests() facts.Fact[[]facts.CertificateRequest] {
	_, listed := read.ListWhole[csr](t.API(), source.CertificateSigningRequest.In(""))
	return facts.Map(listed, func(all []*csr) []facts.CertificateRequest {
		all = facts.Filter(all, func(object *csr) bool {
			return object.Spec.SignerName == certificatesv1.KubeAPIServerClientKubeletSignerName
		})
		requests := facts.MapSlice(all, t.newRequest)
		slices.SortStableFunc(requests, func(a, b facts.CertificateRequest) int { return a.Created.Compare(b.Created) })
		return requests
	})
}

func (t *Reader) newRequest(object *csr) facts.CertificateRequest {
	request := facts.CertificateRequest{
		Ref: t.API().Ref(source.CertificateSigningRequest, "", object.Name), NodeName: requestedNodeName(object.Spec.Request),
		Created: object.CreationTimestamp.Time, Issued: len(object.Status.Certificate) > 0,
	}
	for _, c := range object.Status.Conditions {
		condition := facts.Condition{
			Type: string(c.Type), Status: string(c.Status), Reason: c.Reason, Message: c.Message,
			Since: facts.Latest(c.LastTransitionTime.Time, c.LastUpdateTime.Time),
		}
		switch c.Type {
		case certificatesv1.CertificateApproved:
			request.Approved = condition
		case certificatesv1.CertificateDenied:
			request.Denied = condition
		case certificatesv1.CertificateFailed:
			request.Failed = condition
		}
	}
	return request
}

// requestedNodeName reads the common name. All Talos workers share one token, so the requester's name tells nothing.
func requestedNodeName(requestPEM []byte) string {
	block, _ := pem.Decode(requestPEM)
	if block == nil {
		return ""
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(request.Subject.CommonName, "system:node:")
}

// MatchRequests gives each worker its newest request.
func (t *Reader) MatchRequests() {
	requests, known := t.Facts.Requests.Get()
	if !known {
		return
	}
	for _, worker := range t.Facts.Workers() {
		worker.Request = facts.Absent[facts.CertificateRequest]()
		names := knownAs(worker)
		for _, request := range requests {
			if !slices.Contains(names, request.NodeName) {
				continue
			}
			request.FirstAsked = request.Created
			// A kubelet asks again when it tires of waiting, which must not restart the clock.
			if earlier, asked := worker.Request.Get(); asked && !earlier.Issued {
				request.FirstAsked = earlier.FirstAsked
			}
			worker.Request = facts.Known(request)
		}
	}
}
