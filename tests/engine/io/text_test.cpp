#include <gmock/gmock.h>

#include <bit>

#include "engine/io/csv.h"
#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"
#include "engine/io/suggestion.h"
#include "tests/support/refusal.h"

namespace topple {
namespace {

using testing::ElementsAre;

TEST(Csv, AwkwardTextReadsBackAsItWas) {
  const std::string name = "say \"hi\",\r\nWürfel";
  EXPECT_THAT(parse_csv(csv_field(name) + ",1\r\n\r\n"), ElementsAre(ElementsAre(name, "1")));
}

TEST(Csv, TextNeverBecomesAFormula) {
  for (const std::string name : {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"})
    EXPECT_EQ(csv_field(name), "\"'" + name + '"');
  EXPECT_EQ(csv_field("\t=1"), "\"'\t'=1\"");
  EXPECT_EQ(csv_field("a;=1\n+2"), "\"a;'=1\n'+2\"");
  EXPECT_EQ(csv_field("a-b"), "\"a-b\"");
}

TEST(Csv, AFieldIsAlwaysUtf8) { EXPECT_EQ(csv_field("W\xFCrfel"), "\"W\uFFFDrfel\""); }

TEST(Csv, ASpreadsheetsSeparatorsAndSpacesChangeNothing) {
  for (const char* text : {"a;b\n1;2,5", "a\tb\n  \n1\t2,5", "\uFEFFa, b\r\n1, \"2,5\""})
    EXPECT_THAT(parse_csv(text), ElementsAre(ElementsAre("a", "b"), ElementsAre("1", "2,5"))) << text;
}

TEST(Json, WhatIsNotJsonIsShownForWhatItIs) {
  const auto refusal = [](std::string_view text) { return refusal_of([&] { return JsonDocument(text); }); };
  EXPECT_THAT(refusal("{\"a\": NaN}"), testing::EndsWith("at \"NaN\""));
  EXPECT_THAT(refusal("{ // note\n}"), testing::EndsWith("at \"//\""));
  EXPECT_THAT(refusal({"\xFF\xFE{\0}\0", 6}), testing::HasSubstr("UTF-16"));
}

TEST(Csv, AnOpenQuoteIsRefusedWithItsRow) {
  EXPECT_EQ(refusal_of([] { return parse_csv("a\n\"b\nc"); }), "row 2 has a quote that is never closed");
}

TEST(Json, FloatsReadBackToTheSameBits) {
  std::vector<float> values{0.0F, -0.0F, 7.038531e-26F, 1e-45F, huge};
  for (std::uint32_t bits = 1; bits < 0x7F800000; bits += 104'729) values.push_back(std::bit_cast<float>(bits));
  for (const float value : values) {
    const auto read = static_cast<float>(JsonDocument(json(value).text).root().number({-1e39, 1e39}));
    ASSERT_EQ(std::bit_cast<std::uint32_t>(read), std::bit_cast<std::uint32_t>(value)) << json(value).text;
  }
}

TEST(Json, AnyTextAndAnyNumberMakeValidJson) {
  EXPECT_EQ(JsonDocument(json("a\"\\\n\x01é").text).root().text(), "a\"\\\n\x01é");
  EXPECT_EQ(JsonDocument(json("\xFF").text).root().text(), "\uFFFD");
  EXPECT_EQ(json(std::numeric_limits<float>::quiet_NaN()).text, "null");
}

TEST(Suggest, NamesANearWordAndOtherwiseListsTheChoices) {
  const std::array<std::string_view, 2> known{"friction", "mass"};
  EXPECT_EQ(suggest("Frictoin", known), R"(did you mean "friction"?)");
  EXPECT_EQ(suggest("weight", known), R"(the choices are "friction", "mass")");
}

TEST(Quote, KeepsAMessageToOneShortLine) {
  EXPECT_EQ(quote("a\nb"), R"("a\nb")");
  EXPECT_LT(quote(std::string(1000, 'x')).size(), 80);
}

}  // namespace
}  // namespace topple
