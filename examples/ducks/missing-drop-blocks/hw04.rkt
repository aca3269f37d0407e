;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-abbr-reader.ss" "lang")((modname hw04) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
;; An example submission written for playmark.
;; What is wrong: it stops after part 5. There is no drop-blocks, and blocks
;; never fall.

(require 2htdp/image)
(require 2htdp/universe)

;; ---- The earlier homework ----
;; A launch is false, a posn, or (make-duck posn num num)
(define-struct duck (loc dx dy))
(define DUCK (overlay (circle 3 "solid" "black") (ellipse 34 24 "solid" "gold")))
(define REST-X 200)
(define REST-Y 400)

;; stretch : num num -> num
(define (stretch x y) (sqrt (+ (sqr (- x REST-X)) (sqr (- y REST-Y)))))

;; slingshot-position : num num -> posn
(define (slingshot-position x y)
  (cond [(<= (stretch x y) 80) (make-posn x y)]
        [else (make-posn (+ REST-X (* (- x REST-X) (/ 80 (stretch x y))))
                         (+ REST-Y (* (- y REST-Y) (/ 80 (stretch x y)))))]))
(check-expect (slingshot-position 0 400) (make-posn 120 400))

;; fling-duck : posn -> duck
(define (fling-duck p)
  (make-duck p (* 4 (- REST-X (posn-x p))) (* 4 (- REST-Y (posn-y p)))))

;; step-duck : num duck -> duck
(define (step-duck t d)
  (make-duck (make-posn (+ (posn-x (duck-loc d)) (* t (duck-dx d)))
                        (+ (posn-y (duck-loc d)) (* t (duck-dy d))))
             (duck-dx d)
             (+ (duck-dy d) (* 200 t))))

;; keep-duck : duck -> launch
(define (keep-duck d)
  (cond [(> (posn-x (duck-loc d)) 800) false]
        [(> (posn-y (duck-loc d)) 600) false]
        [else d]))

;; step-launch : launch -> launch
(define (step-launch l)
  (cond [(duck? l) (keep-duck (step-duck 1/28 l))]
        [else l]))

;; mouse-launch : launch num num string -> launch
(define (mouse-launch l x y e)
  (cond [(and (false? l) (string=? e "button-down")) (slingshot-position x y)]
        [(and (posn? l) (string=? e "drag")) (slingshot-position x y)]
        [(and (posn? l) (string=? e "button-up")) (fling-duck (slingshot-position x y))]
        [else l]))

;; launch-scene : launch -> scene
(define (launch-scene l)
  (cond [(false? l) (launch-scene (make-posn REST-X REST-Y))]
        [(duck? l) (launch-scene (duck-loc l))]
        [else (place-image DUCK (posn-x l) (posn-y l) (empty-scene 800 600))]))

;; ---- Blocks ----
;; A block is (make-block posn string)
(define-struct block (corner color))

;; gen-blocks : nat num num string -> list-of-block
(define (gen-blocks n x y col)
  (cond [(zero? n) empty]
        [else (cons (make-block (make-posn x y) col)
                    (gen-blocks (sub1 n) x (+ y 30) col))]))

;; left-edge, top-edge : block -> num
(define (left-edge b) (posn-x (block-corner b)))
(define (top-edge b) (posn-y (block-corner b)))

;; touches? : block posn -> bool
(define (touches? b p)
  (and (<= (left-edge b) (posn-x p) (+ (left-edge b) 30))
       (<= (top-edge b) (posn-y p) (+ (top-edge b) 30))))

;; remove-blocks : list-of-block posn -> list-of-block
(define (remove-blocks l p)
  (cond [(empty? l) empty]
        [(touches? (first l) p) (remove-blocks (rest l) p)]
        [else (cons (first l) (remove-blocks (rest l) p))]))
(check-expect (remove-blocks (gen-blocks 3 0 0 "red") (make-posn 5 30))
              (gen-blocks 1 0 60 "red"))

;; add-blocks-to-scene : list-of-block scene -> scene
(define (add-blocks-to-scene l s)
  (cond [(empty? l) s]
        [else (place-image (square 30 "solid" (block-color (first l)))
                           (+ (left-edge (first l)) 15) (+ (top-edge (first l)) 15)
                           (add-blocks-to-scene (rest l) s))]))

;; ---- The game ----
(define-struct game (launch blocks))

;; game-scene : game -> scene
(define (game-scene g)
  (add-blocks-to-scene (game-blocks g) (launch-scene (game-launch g))))

;; mouse-game : game num num string -> game
(define (mouse-game g x y e)
  (make-game (mouse-launch (game-launch g) x y e) (game-blocks g)))

;; combine-game : launch list-of-block -> game
(define (combine-game l bs)
  (cond [(duck? l) (make-game l (remove-blocks bs (duck-loc l)))]
        [else (make-game l bs)]))

;; step-game : game -> game
(define (step-game g)
  (combine-game (step-launch (game-launch g)) (game-blocks g)))

;; play : nat -> game
(define (play n)
  (big-bang (make-game false (gen-blocks n 600 300 "blue"))
            [to-draw game-scene] [on-tick step-game] [on-mouse mouse-game]))
