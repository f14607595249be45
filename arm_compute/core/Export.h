#pragma once

/// Exports a class, function or enumeration from the shared library, which hides every other symbol. An
/// enumeration needs it only if it is a template argument of an exported class.
#define TIDEPOOL_EXPORT __attribute__((visibility("default")))
