#!/usr/bin/env bash
# doc_examples.sh cpp|c: prints the manual's examples in that language as one program. Each C++
# example is a block of main(); the C example is a whole program.

set -euo pipefail
cd "$(dirname "$0")/.."

if [ "$1" = c ]; then exec awk '/^```/ { on = $0 == "```c"; next } on' docs/*.md; fi
printf '#include <iostream>\n#include <skerry/skerry.hpp>\nint main() {\n'
awk '
  /^```cpp$/ { on = 1; ++found; printf "{\n#line %d \"%s\"\n", FNR + 1, FILENAME; next }
  /^```/ && on { on = 0; print "}" }
  on { print /^#include/ ? "" : $0 }
  END { exit !found }
' README.md docs/*.md
echo '}'
