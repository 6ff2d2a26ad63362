#include "formats/scalesim/scalesim.hpp"

#include <doctest/doctest.h>

#include "formats/reading.hpp"
#include "formats/sheet.hpp"
#include "support/messages.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

constexpr const char* header =
    "Layer name, IFMAP Height, IFMAP Width, Filter Height, Filter Width, Channels, Num Filter, Strides,";

ImportResult read(const std::string& text, Count batch = 1) {
  Reading reading;
  REQUIRE(read_scalesim({"net.csv", text}, batch, reading));
  return std::move(reading).result(FileFormat::scalesim, {});
}

ImportResult read_rows(const std::string& rows) { return read(header + ("\n" + rows)); }

std::string refusal(const std::string& rows) {
  return located(error_of([&] { read_rows(rows); }));
}

Workload first(const ImportResult& result) { return result.network.layers().front().workload; }

TEST_CASE("a convolution's output is rounded up, and a warning shows it") {
  const ImportResult result = read_rows("conv, 12, 9, 3, 1, 4, 8, 2,");
  CHECK(first(result) == make_conv({{"K", 8}, {"C", 4}, {"P", 6}, {"Q", 5}, {"R", 3}}, {.stride = {2, 2}}));
  REQUIRE(codes(result.warnings) == "output_rounded_up");
  CHECK(result.warnings[0].text.find("6 × 5") != std::string::npos);
}

TEST_CASE("DP in a name makes the layer depthwise") {
  CHECK(first(read_rows("DP1, 5, 5, 3, 3, 16, 2, 1")) ==
        make_conv({{"G", 16}, {"K", 2}, {"P", 3}, {"Q", 3}, {"R", 3}, {"S", 3}}));
}

TEST_CASE("a topology reads the same however it was saved") {
  const ImportResult clean = read("Layer,M,N,K\nup,8,1024,16\ndown,8,16,1024\n");
  CHECK(clean.network.layers() == std::vector<Layer>{{"up", gemm(8, 1024, 16)}, {"down", gemm(8, 16, 1024)}});
  CHECK(clean.warnings.empty());
  for (const char* text : {
           "\xEF\xBB\xBFLayer,\u00A0M,\u00A0N,\u00A0K,\r\nup,\u00A08,1024,16,\r\ndown,8,16,1024,",
           "layer\tm\tn\tk\t\rup\t8\t1024\t16\t\rdown\t8\t16\t1024\r",
           "sep=;\nMy net\n\nLayer;M;N;K\n;;;\nup;8,0;1.024;16\nSecond part;\ndown;8;16;1 024\n",
           "Layer,M,N,K\n\tup , 8 ,\"1,024\", 16.0,#dw\nLayer,M,N,K\n\"down\",8,16,1.024E+3\n",
           ",Layer,M,N,K\n,up,8,1024,16\n,down,8,16,1024\n",
           "Layer，M，N，K\nup，８，１０２４，16\ndown，8，16，1024\n",
       }) {
    CAPTURE(text);
    CHECK(read(text) == clean);
  }
}

TEST_CASE("a mark that could be a decimal one is not guessed at") {
  CHECK(whole_cell("8,000", ',') == 8000);
  CHECK(whole_cell("8.000", ',') == 8);
  for (const char* cell : {"8,000", "8.000", "2,5", "-3", "1e99", "1,02", ".", ""}) CHECK(!whole_cell(cell, ';'));
}

std::string table_refusal(const std::string& text) {
  return located(error_of([&] { read(text); }));
}

TEST_CASE("a column with a known heading is used wherever it stands") {
  for (const char* text :
       {"Layer,M,K,N\ng,24,4,3", "Layer,Batch,M,N,K,\ng,12,2,3,4,", "K,N,M,Name\n4,3,24,g", ",Layer,M,N,K\n0,g,24,3,4",
        "Layer,Name,M,N,K\n7,g,24,3,4", "Op,M,batch_size,N,K\ng,2,12,3,4"}) {
    CAPTURE(text);
    CHECK(read(text).network.layers() == std::vector<Layer>{{"g", gemm(24, 3, 4)}});
    CHECK(read(text).warnings.front().code == "columns_by_heading");
  }
  CHECK(read("Layer,Batch,M,N,K,\ng,12,128,64,16,\n").network.macs() == 1'572'864);
  CHECK(read("Layer,M,N,K,Repeats\ng,2,3,4,5").network.layers() == std::vector<Layer>{{"g", gemm(2, 3, 4), 5}});
}

TEST_CASE("a convolution may have a stride for each side") {
  const std::string start = "Layer name,IFMAP height,IFMAP width,Filter height,Filter width,Channels,Num filter,";
  const ImportResult result = read(start + "Stride height,Stride width,\nspeech,41,21,5,3,8,16,2,1,\n");
  CHECK(first(result) ==
        make_conv({{"K", 16}, {"C", 8}, {"P", 19}, {"Q", 19}, {"R", 5}, {"S", 3}}, {.stride = {2, 1}}));
  CHECK(result.network.macs() == 693'120);
  CHECK(result.warnings.empty());
  CHECK(read(start + "stride_w,stride_h\nspeech,41,21,5,3,8,16,1,2").network == result.network);
}

TEST_CASE("a size is not guessed at") {
  const std::string row = "\nc, 9, 9, 3, 3, 4, 8, 2, ";
  for (const std::string& text :
       {header + row + "1", header + row + "2", header + ("Padding" + row + "1"), header + ("Padding" + row + "same"),
        header + ("Groups" + row + "4"), header + ("Dilation" + row + "2"), header + ("Stride (W)" + row + "1"),
        std::string("Layer,M,N,K\ng,2,3,4,12"), std::string("Layer,M,N,K\ng,2,3,4,2:4,12"),
        std::string("Op,B,M,N,K\ng,12,2,3,4"), std::string("Layer,Tiles,M,N,K\ng,12,2,3,4")}) {
    CAPTURE(text);
    CHECK(table_refusal(text) == "cell_unclear at net.csv:2");
  }
  for (const char* text : {"Layer,N,K,C,P,Q,R,S\nc,1,8,4,7,7,3,3", "Layer,K,cols,M\ng,2,3,4",
                           "Layer,H,W,R,S,C,K,Padding\nc,9,9,3,3,4,8,1"}) {
    CAPTURE(text);
    CHECK(table_refusal(text) == "columns_unclear at net.csv:1");
  }
  CHECK(table_refusal("Layer,M,N,K,Batch\na,2,3,4,5\nb,2,3,4,") == "cell_missing at net.csv:3");
  const ImportResult unfilled = read("Layer,M,N,K,Batch\na,2,3,4,");
  CHECK(unfilled.network.macs() == 24);
  CHECK(codes(unfilled.warnings) == "column_empty");
  CHECK(read(header + ("Padding,Groups" + row + "0,1")).network == read(header + row).network);
  CHECK(read_rows("c, 9, 9, 3, 3, 4, 8, 1, 1").network.macs() == 7 * 7 * 9 * 4 * 8);
}

TEST_CASE("sizes without the usual headings go by position") {
  const ImportResult slip =
      read("Layer,IFMAP Width,IFMAP Width,Filter Height,Filter Width,Channels,Num Filter,Strides\nc,5,3,1,1,1,1,1");
  CHECK(first(slip) == make_conv({{"P", 5}, {"Q", 3}}));
  for (const std::string top : {"", "层,行,列,深度\n"}) {
    const ImportResult result = read(top + "fc,2,3,4");
    CHECK(first(result) == gemm(2, 3, 4));
    CHECK(codes(result.warnings) == "columns_assumed");
  }
  CHECK(first(read("name,H,W,R,S,C,M,stride\nc,3,3,3,3,2,4,1")).macs() == 72);
}

TEST_CASE("a header says where the sizes start, and a new one starts a new table") {
  for (const char* text : {"M,N,K\n2,3,4", "M,N,K,Batch Size\n1,3,4,2"}) {
    CHECK(first(read(text)) == gemm(2, 3, 4));
    CHECK(read(text).warnings.front().code == "columns_by_heading");
  }
  CHECK(read("M,N,K\n2,3,4\nK,N,M\n2,3,4").network.layers().back().workload == gemm(4, 3, 2));
  const ImportResult mixed = read_rows("c, 3, 3, 3, 3, 2, 4, 1\nLayer,M,N,K\nfc,2,3,4");
  CHECK(mixed.network.macs() == 72 + 24);
  CHECK(mixed.warnings.empty());
}

TEST_CASE("other marks of a depthwise layer get a warning") {
  CHECK(codes(read_rows("c, 3, 3, 3, 3, 2, 1, 1,#dw\nc_dp, 3, 3, 3, 3, 2, 1, 1").warnings) == "depthwise_unmarked");
}

TEST_CASE("a further column is a batch, a sparsity, or ignored with a warning") {
  const std::string row = "\nc, 1, 1, 1, 1, 2, 3, 1, ";
  CHECK(first(read(header + (" Batch Size" + row + "4"), 2)) == make_conv({{"N", 8}, {"K", 3}, {"C", 2}}));
  CHECK(first(read(header + (" Sparsity" + row + "1:4"))).elements.density == Named<double>{{"weight", 0.25}});
  const ImportResult scratch = read(header + (",,Eh" + row + ",,110" + row + ",,55"));
  CHECK(scratch.network.macs() == 12);
  CHECK(codes(scratch.warnings) == "column_ignored");
  CHECK(first(read("Layer,M,N,K\nfc,2,3,4", 5)) == gemm(10, 3, 4));
}

TEST_CASE("no row of numbers is dropped in silence") {
  const std::string start = "Saved,2031\nLayer,M,N,K\na,2,2,2\n\n";
  const ImportResult result = read(start + "#c,2,2,2\nTotal,4,2,4\n");
  CHECK(result.network.layers().size() == 1);
  CHECK(codes(result.warnings) == "row_not_a_layer, row_not_a_layer, row_not_a_layer");
  CHECK(table_refusal(start + "b,2,two,2") == "cell_not_a_size at net.csv:5");
  CHECK(table_refusal(start + "d;2;2;2") == "row_unsplit at net.csv:5");
}

TEST_CASE("a comma on the wrong side of a number is mended, with a warning") {
  const ImportResult result = read_rows("FC, 1, 1, 1, ,1 2, 3, 1,");
  CHECK(first(result) == make_conv({{"K", 3}, {"C", 2}}));
  CHECK(codes(result.warnings) == "comma_misplaced");
}

TEST_CASE("a row that cannot be read names the line and the cause") {
  CHECK(refusal("\r\n\r\nc, 8, B, 1, 1, H, H, 1") == "cell_not_a_size at net.csv:4");
  CHECK(refusal("c, 8, 8, 3, 3, 1, 1") == "cell_missing at net.csv:2");
  CHECK(refusal("c, 8, 8, 3, 3, 1, 1, 0") == "cell_not_a_size at net.csv:2");
  CHECK(refusal("c, 2, 2, 3, 3, 1, 1, 1") == "file_filter_exceeds_input at net.csv:2");
  CHECK(refusal("c, 99999, 99999, 1, 1, 99999, 99999, 1") == "file_too_many_macs at net.csv:2");
  CHECK(refusal("c, 1, 1, 1, 1, 1, 1, 1\n\"d, 1\n") == "file_quote_open at net.csv:3");
  CHECK(error_of([] { read_rows(""); }).code == "topology_empty");
}

TEST_CASE("layers and warnings are limited") {
  std::string remarked = "Layer,M,N,K\nfc,1,1,1\n";
  for (int row = 0; row < 25; ++row) remarked += "#fc,1,1,1\n";
  const std::vector<Message> warnings = read(remarked).warnings;
  CHECK(warnings.size() == 11);
  CHECK(warnings.back().text == "Further warnings like these: 15");
  std::string full = "Layer,M,N,K\n";
  for (std::size_t row = 0; row < max_layers; ++row) full += "fc,1,1,1\n";
  CHECK(read(full).network.layers().size() == max_layers);
  CHECK(error_of([&] { read(full + "fc,1,1,1"); }).code == "too_many_layers");
}

}  // namespace
}  // namespace loopnest
