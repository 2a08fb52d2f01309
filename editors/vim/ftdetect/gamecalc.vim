" udev, polkit and Snort also use .rules, so an existing file must read like a game.
autocmd BufNewFile *.rules if &filetype ==# '' || &filetype ==# 'hog' | setlocal filetype=gamecalc | endif
autocmd BufRead *.rules
      \ if match(getline(1, 100), '\c^\s*\%(extends\|game\|roll\|draw\|category\|show\|payout\|track\)\s') >= 0
      \ | setlocal filetype=gamecalc | endif
