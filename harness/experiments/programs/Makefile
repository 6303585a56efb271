# The two libraries here that have no program of their own, and no build that makes one.
# Each file is compiled alone, since ccache keeps only objects.
CXXFLAGS += -O2 -DNDEBUG -I upstream/externals/simplecpp -I upstream/single_include

preprocess: preprocess.o upstream/externals/simplecpp/simplecpp.o
diff_nlohmann: diff_nlohmann.o

preprocess diff_nlohmann:
	$(CXX) $^ -o $@
