package main

import (
	"testing"

	"tilebot/internal/testkit/bottest"
)

func TestMain(m *testing.M) { bottest.Main(m, 2) }
