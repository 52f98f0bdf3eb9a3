package redistest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// CertifiedName is a name in every certificate, which leads nowhere.
const CertifiedName = "redis.invalid"

// admin is the user for replication, sentinels and this package's own clients,
// so that the ACL user's rules can be as narrow as a test likes.
const admin = "admin"

// Access is what a client needs, besides an address, to reach a set-up.
type Access struct {
	// Username and Password are the ACL user's, on sentinels too, or empty.
	Username, Password string
	// CAFile is the path of the CA's PEM certificate, or empty without TLS.
	CAFile string

	adminPassword     string
	certFile, keyFile string
	roots             *x509.CertPool
}

// TLSConfig returns a config that trusts the CA, or nil without TLS.
func (a Access) TLSConfig() *tls.Config {
	if a.roots == nil {
		return nil
	}
	return &tls.Config{RootCAs: a.roots}
}

func newAccess(t testing.TB, options Options) Access {
	t.Helper()
	var a Access
	if options.ACL != "" {
		a.Username, a.Password, a.adminPassword = "tilebot", rand.Text(), rand.Text()
	}
	if options.TLS {
		a.makeCertificates(t)
	}
	return a
}

func (a Access) adminName() string {
	if a.adminPassword == "" {
		return ""
	}
	return admin
}

// config returns the lines of a config file that open the port and guard it.
func (a Access) config(port int, aclRules string) []string {
	lines := []string{fmt.Sprint("port ", port)}
	if a.CAFile != "" {
		lines = []string{
			"port 0",
			fmt.Sprint("tls-port ", port),
			fmt.Sprintf("tls-ca-cert-file %q", a.CAFile),
			fmt.Sprintf("tls-cert-file %q", a.certFile),
			fmt.Sprintf("tls-key-file %q", a.keyFile),
			"tls-auth-clients no",
			"tls-replication yes",
			"tls-cluster yes",
		}
	}
	if a.Username != "" {
		lines = append(lines,
			"user default off",
			fmt.Sprintf("user %s on >%s ~* &* +@all", admin, a.adminPassword),
			fmt.Sprintf("user %s on >%s %s", a.Username, a.Password, aclRules))
	}
	return lines
}

func (a *Access) makeCertificates(t testing.TB) {
	t.Helper()
	dir := t.TempDir()
	write := func(name, kind string, der []byte) string {
		path := filepath.Join(dir, name)
		must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	ca, caKey := certify(t, &x509.Certificate{
		Subject:               pkix.Name{CommonName: "redistest CA"},
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
	}, nil, nil)
	// Servers also show this certificate as clients of one another.
	cert, key := certify(t, &x509.Certificate{
		Subject:     pkix.Name{CommonName: "redistest server"},
		DNSNames:    []string{"localhost", CertifiedName},
		IPAddresses: []net.IP{net.ParseIP(loopback)},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}, ca, caKey)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)

	a.CAFile = write("ca.pem", "CERTIFICATE", ca.Raw)
	a.certFile = write("cert.pem", "CERTIFICATE", cert.Raw)
	a.keyFile = write("key.pem", "PRIVATE KEY", keyDER)
	a.roots = x509.NewCertPool()
	a.roots.AddCert(ca)
}

// certify makes a key and its certificate, which signs itself if issuer is nil.
func certify(t testing.TB, template, issuer *x509.Certificate, issuerKey *ecdsa.PrivateKey) (*x509.Certificate, *ecdsa.PrivateKey) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	if issuer == nil {
		issuer, issuerKey = template, key
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), issuerKey)
	must(t, err)
	cert, err := x509.ParseCertificate(der)
	must(t, err)
	return cert, key
}
