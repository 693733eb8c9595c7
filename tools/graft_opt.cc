#include "tools/opt/fatal.h"
#include "tools/opt/main.h"

int main(int argc, char** argv) {
  graft::opt::InstallFatalHandlers();
  static auto* const context = new graft::Context();
  return graft::opt::Main(argc, argv, *context);
}
