package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"
)

// call is a request with its body read.
type call struct {
	route route
	// http is nil for an inline answer to an HTTP delivery.
	http        *http.Request
	interaction *Interaction
	json        []byte
	uploads     []upload
	// malformed is held back until the caller has passed the other checks.
	malformed *refusal
}

type upload struct {
	// slot is the n of the form field files[n].
	slot     string
	filename string
	data     []byte
}

// read takes in a JSON or multipart body. It fails only if body does.
func (c *call) read(header http.Header, body io.Reader) error {
	raw, err := io.ReadAll(io.LimitReader(body, maxRequestSize+1))
	if err != nil || len(raw) == 0 {
		return err
	}
	mediaType, params, _ := mime.ParseMediaType(header.Get("Content-Type"))
	switch {
	case len(raw) > maxRequestSize:
		c.malformed = refuse(CodeTooLarge)
	case mediaType == "application/json":
		c.json = raw
	case mediaType == "multipart/form-data":
		c.malformed = c.readParts(multipart.NewReader(bytes.NewReader(raw), params["boundary"]))
	default:
		c.malformed = invalid("", "Content-Type must be application/json or multipart/form-data.")
	}
	return nil
}

func (c *call) readParts(form *multipart.Reader) *refusal {
	c.json = []byte("{}")
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means a form that is cut off.
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		switch {
		case err != nil:
			return invalid("", "Malformed multipart body: %v.", err)
		case part.FormName() == "payload_json":
			c.json = data
		case part.FileName() == "":
			return invalid(part.FormName(), "Only payload_json and files are expected.")
		case len(data) > maxFileSize:
			return refuse(CodeTooLarge)
		default:
			slot := strings.TrimSuffix(strings.TrimPrefix(part.FormName(), "files["), "]")
			c.uploads = append(c.uploads, upload{slot, part.FileName(), data})
		}
	}
}

// decode reads the call's JSON into the value that v points to.
func (c *call) decode(v any) *refusal {
	err := json.Unmarshal(c.json, v)
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return refuse(CodeInvalidJSON)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return invalid(mismatch.Field, "A %s is not allowed here.", mismatch.Value)
	}
	return invalid("", "%v.", err)
}

func (s *Server) newAttachment(channelID, filename string, data []byte) Attachment {
	id, now := s.clock.snowflake(), s.Now()
	link := fmt.Sprintf("%s/attachments/%s/%s/%s?ex=%x&is=%x&hm=%064s&",
		s.url, channelID, id, url.PathEscape(filename), now.Add(24*time.Hour).Unix(), now.Unix(), id)
	return Attachment{
		ID: id, Filename: filename, Size: len(data), Data: data, URL: link, ProxyURL: link,
		ContentType: cmp.Or(mime.TypeByExtension(path.Ext(filename)), http.DetectContentType(data)),
	}
}

// download serves an emoji's image, or an attachment whose link has not expired.
func (s *Server) download(c *call) (reply, *refusal) {
	id, _, _ := strings.Cut(c.http.PathValue("file"), ".")
	s.mu.Lock()
	file, ok := s.files[id]
	s.mu.Unlock()
	if c.http.PathValue("filename") != "" {
		expires, err := strconv.ParseInt(c.http.URL.Query().Get("ex"), 16, 64)
		ok = ok && err == nil && s.Now().Unix() < expires
	}
	if !ok {
		return reply{}, refuseStatus(http.StatusNotFound)
	}
	return reply{file: &file}, nil
}
