#include "cli/commands.hpp"

namespace commeval::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{score_command(),   show_command(),      merge_command(),    export_command(),
                                        compare_command(), holdout_command(),   generate_command(), measures_command(),
                                        man_command(),     completion_command()};
  return all;
}

}  // namespace commeval::cli
