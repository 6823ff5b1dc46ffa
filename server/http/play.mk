# The server holds whatever `make web` last left, which may be nothing. It depends on those files'
# checksums and not on the files, or make would want Emscripten to bring them up to date.
PLAY_FOLDER := build/web/play
PLAY_FILES = $(call files,$(GENERATED),play.html) $(call files,$(PLAY_FOLDER),*)

.PHONY: look-for-play
$(GENERATED)/play.sums: look-for-play
	@mkdir -p $(@D) && sums=$$(cksum /dev/null $(PLAY_FILES)) && \
	    { [ "$$sums" = "$$(cat $@ 2>/dev/null)" ] || echo "$$sums" > $@; }

$(GENERATED)/embedded_play.c: $(GENERATED)/play.sums server/http/play.sh common/embed.sh
	@copies=$$(server/http/play.sh $(GENERATED)/compressed $(PLAY_FILES)) && \
	    common/embed.sh embedded_play $(PLAY_FILES) $$copies > $@
