# Its configure script takes minutes under Emscripten, so this writes what that would. Integers are its bundled imath's.
enable_language(C)
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
loopnest_fetch(isl https://libisl.sourceforge.io/isl-0.27.tar.xz 6d8babb59e7b672e8cb7870e874f3f7b813b6e00e6af3f8b04f7579965643d5c)

set(generated ${PROJECT_BINARY_DIR}/include/isl)
file(CONFIGURE OUTPUT ${generated}/isl/stdint.h CONTENT "#include <stdint.h>\n")
file(CONFIGURE OUTPUT ${generated}/gitversion.h CONTENT "#define GIT_HEAD_ID \"isl-0.27\"\n")
file(CONFIGURE OUTPUT ${generated}/isl_config.h CONTENT [[
#define GCC_WARN_UNUSED_RESULT __attribute__((__warn_unused_result__))
#define HAVE___ATTRIBUTE__ 1
#define HAVE_DECL_FFS 1
#define HAVE_DECL_SNPRINTF 1
#define HAVE_DECL_STRCASECMP 1
#define HAVE_DECL_STRNCASECMP 1
#define HAVE_STRINGS_H 1
#define USE_IMATH_FOR_MP
#define USE_SMALL_INT_OPT
#include <isl_config_post.h>
]])

# The folder also holds tests, and templates that these include.
set(sources
  aff aff_map affine_hull arg ast ast_build ast_build_expr ast_codegen ast_graft bernstein blk bound box coalesce
  constraint convex_hull ctx deprecated dim_map equalities factorization farkas ffs flow fold hash id id_to_ast_expr
  id_to_id id_to_pw_aff ilp imath input int_sioimath local local_space lp map map_list map_simplify map_subtract
  map_to_basic_set mat morph obj options output point polynomial printer range reordering sample scan schedule
  schedule_band schedule_constraints schedule_node schedule_read schedule_tree scheduler scheduler_clustering
  scheduler_scc seq set_list set_to_ast_graft_list sort space stream stride tab_pip tarjan transitive_closure
  union_map val val_sioimath vec version vertices)
list(TRANSFORM sources PREPEND isl_)
list(APPEND sources basis_reduction_tab print imath_wrap/imath imath_wrap/imrat imath_wrap/gmp_compat)
list(TRANSFORM sources REPLACE ".+" "${isl_SOURCE_DIR}/\\0.c")

# isl counts a pivot as one operation, like an allocation, though on a large tableau or with long integers it takes a
# thousand times as long. This charges for its entries, so that the operation limit bounds the time. An entry whose
# products leave 32 bits costs far more, and a longer one more again.
set(count "if (isl_ctx_next_operation(ctx) < 0)")
set(charge [[
  unsigned long row_cost = 0;
  for (j = 0; j < off + tab->n_col; ++j) {
    int32_t small;
    if (!isl_sioimath_decode_small(*mat->row[row][j], &small))
      row_cost += 2 * isl_sioimath_sizeinbase(*mat->row[row][j], 2);
    else
      row_cost += labs(small) < 1 << 15 ? 1 : 16;
  }
  if (ctx->operations < ctx->max_operations) ctx->operations += (row_cost - off) * tab->n_row / 8;
]])
file(READ ${isl_SOURCE_DIR}/isl_tab.c tableau)
string(REPLACE "${count}" "${charge}${count}" tableau "${tableau}")
file(GENERATE OUTPUT ${generated}/isl_tab.c CONTENT "${tableau}")

add_library(isl STATIC ${sources} ${generated}/isl_tab.c)
set_target_properties(isl PROPERTIES C_COMPILER_LAUNCHER "$ENV{CMAKE_CXX_COMPILER_LAUNCHER}")
target_include_directories(isl SYSTEM PUBLIC $<BUILD_INTERFACE:${isl_SOURCE_DIR}/include> $<BUILD_INTERFACE:${generated}>
  PRIVATE ${isl_SOURCE_DIR} ${isl_SOURCE_DIR}/imath_wrap)
target_compile_options(isl PRIVATE -w)
